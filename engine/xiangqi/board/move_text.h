// Squares and moves as ICCS coordinates: files a-i, and ranks 0-9 from Red's side.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/base/sentence.h"
#include "engine/xiangqi/board/position.h"

namespace yueqi::xiangqi {

std::string to_text(Square square);
// "h2e2". With a `first_rank` of 1 the ranks are 1-10: "h3e3".
std::string to_text(Move move, int first_rank = 0);

std::optional<Square> parse_square(std::string_view text);
// "h2e2" or "H2-E2", legal or not.
std::optional<Move> parse_move(std::string_view text, int first_rank = 0);

// name_of() in any language. In Chinese some pieces are called by their side.
Sentence side_name(Side side);
Sentence piece_name(Side side, Kind kind);

// Why a move between two points is illegal, in words; empty if it is legal.
Sentence why_illegal(const Position& position, Move move);
// Throws Error saying why the text is no legal move.
Move parse_legal_move(const Position& position, std::string_view text);

}  // namespace yueqi::xiangqi
