// The NNUE's piece-square features, shared by inference and training.
#pragma once

#include "engine/xiangqi/board/tables.h"

namespace yueqi::xiangqi {

constexpr int feature_count = placement_count;

// One side's way of looking at the board: its own pieces as Red's, and perhaps with left and right exchanged.
struct Perspective {
  Side side;
  bool mirror;

  Square square(Square real) const {
    if (mirror) real = mirrored(real);
    return side == Side::red ? real : flipped(real);
  }
  int feature(Piece piece, Square real) const {
    return placement_of(side == Side::red ? piece : counterpart(piece), square(real));
  }
};

// A network that mirrors by the king's file never sees its own king on the f-file.
inline Perspective perspective_of(Side side, Square king, bool mirrors_by_king) {
  return {side, mirrors_by_king && file_of(king) > 4};
}

// The output layer is chosen by the number of rooks, knights and cannons on the board.
inline int bucket_of(PieceSet pieces, int buckets) { return count_of(pieces & major_pieces) * buckets / 13; }

}  // namespace yueqi::xiangqi
