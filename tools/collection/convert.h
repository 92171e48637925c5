#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "vault/records/batch.h"

namespace yueqi::vault {

struct Conversion {
  std::vector<std::string> paths;
  // pgn, moves, fen, xqf, dhtmlxq, luna or luna-fen. If empty, what the output's name promises, or else pgn.
  std::string format;
  std::string notation = "iccs";
  // Empty for the stream. A folder, or a name that ends in a slash, gets a numbered file for each game.
  std::string output;
  bool strict = false;          // fail, and write no file, if anything is skipped, lost or warned about
  bool force = false;           // replace whatever the output names
  bool every_position = false;  // fen, with a line for the start and one after each move of the main line
};

// Throws Error if no game could be converted.
void convert(const Conversion& conversion, Batch& batch, std::ostream& stream);

}  // namespace yueqi::vault
