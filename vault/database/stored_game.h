// A record as the columns of its row, and back.
#pragma once

#include <string>

#include "vault/records/record.h"

namespace yueqi::vault {

struct StoredGame {
  std::string start;  // a FEN; empty for the usual start
  std::string moves;  // the main line, each move as its two points
  std::string tags;   // each name and value after its length
  std::string tree;   // every node with its notes; empty if the game has no variation and no note
  Result result = Result::unknown;
};

StoredGame stored_form(const Record& record);
// Throws Error if the columns are damaged.
Record restore(const StoredGame& stored);

}  // namespace yueqi::vault
