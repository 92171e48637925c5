#pragma once

#include "engine/xiangqi/board/position.h"

namespace yueqi::xiangqi {

// From 0 in a bare ending to this with every rook, knight and cannon on the board.
constexpr int full_phase = 32;

inline int phase_of(const Position& position) {
  return 2 * count_of(position.pieces() & major_pieces) + 2 * count_of(position.pieces() & set_of(Kind::rook));
}

}  // namespace yueqi::xiangqi
