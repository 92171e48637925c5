#pragma once

#include "engine/xiangqi/board/position.h"

namespace yueqi::xiangqi {

// A piece's worth in an exchange; 0 for Piece::none.
inline int see_value(Piece piece, Square square) {
  static constexpr std::array<int, 16> values{0, 170, 170, 170, 170, 430, 430, 950, 950, 430, 430, 70, 70, 70, 70, 70};
  const bool crossed_pawn = is_in(piece, set_of(Kind::pawn)) && !on_own_half(side_of(piece), square);
  return values[index(piece) & 15] << crossed_pawn;
}

// Whether the captures that follow on the move's destination leave the mover at least `threshold` up. Attackers are
// found again after each capture, because cannons gain and lose screens and knights' legs open. Pins are ignored.
bool see_at_least(const Position& position, Move move, int threshold);

}  // namespace yueqi::xiangqi
