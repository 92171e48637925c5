// A position as it is given on the command line.
#pragma once

#include <string>
#include <vector>

#include "vault/records/record.h"

namespace yueqi::vault {

struct TypedLine {
  std::vector<std::string> fen;    // whatever parse_position_line() takes, in one word or several; empty for the start
  std::vector<std::string> moves;  // in any notation

  bool empty() const { return fen.empty() && moves.empty(); }
  // As a game's main line. `notation` decides a move that is both WXF and Vietnamese. Throws Error.
  Record read(Notation notation) const;
};

}  // namespace yueqi::vault
