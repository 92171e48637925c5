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

  bool operator==(const StoredGame&) const = default;
  // The board, the side to move and the main line, without the counters, which not every format keeps. That of a game
  // cut short is the beginning of the whole game's.
  std::string line() const;

  // Parts of the game, which are quicker than restore(). They throw Error for damage, but do not try the moves by the
  // rules.
  std::string_view tag(std::string_view name) const;
  Position start_position() const;
  std::vector<Move> main_line(std::size_t most_plies = Record::max_plies) const;
};

StoredGame stored_form(const Record& record);
// Both throw Error if the columns are damaged.
std::vector<std::pair<std::string, std::string>> restore_tags(std::string_view column);
Record restore(const StoredGame& stored);

}  // namespace yueqi::vault
