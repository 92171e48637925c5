// A position and the moves played from it, on one line of text, in either game.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace yueqi::vault {

// As written: whoever plays the moves finds out whether they and the FEN are right.
struct PositionLine {
  std::string fen;  // empty: the start position
  std::vector<std::string> moves;
};

// Reads "[position] [fen] [FEN|startpos] [moves] M1 M2 ...". The keywords may be in any case, the characters full-width
// and the whole in double quotes. Move numbers and a result are passed over.
PositionLine parse_position_line(std::string_view text);

// The same for a row of a table, where one word, such as a name or a count, may stand before a list of ICCS moves.
PositionLine parse_labelled_position_line(std::string_view text);

}  // namespace yueqi::vault
