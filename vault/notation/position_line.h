// A variant, and a position with the moves played from it, as people type them.
#pragma once

#include <string_view>

#include "engine/base/game_setup.h"

namespace yueqi {

// Reads "xiangqi", "checkers", "checkers 3" or "checkers 2,4"; a colon may stand for the space. Throws Error.
Variant parse_variant(std::string_view text);

namespace vault {

// Reads "[position] [fen] [FEN|startpos] [moves] M1 M2 ...". The keywords may be in any case, the characters full-width
// and the whole in double quotes. Move numbers and a result are passed over. Whoever plays the moves checks them.
PositionText parse_position_line(std::string_view text);

// The same for a row of a table, where one word, such as a name or a count, may stand before a list of ICCS moves.
PositionText parse_labelled_position_line(std::string_view text);

}  // namespace vault
}  // namespace yueqi
