#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "vault/records/batch.h"

namespace yueqi::vault {

struct Conversion {
  std::vector<std::string> paths;
  std::string format = "pgn";  // pgn, moves, fen, luna or luna-fen
  std::string notation = "iccs";
  // Empty for the stream. A folder, or a name that ends in a slash, gets a numbered file for each game.
  std::string output;
  bool strict = false;  // fail, and write no file, if anything is skipped or warned about
};

// Throws Error if no game could be converted.
void convert(const Conversion& conversion, Batch& batch, std::ostream& stream);

}  // namespace yueqi::vault
