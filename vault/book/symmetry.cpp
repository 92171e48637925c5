#include "vault/book/symmetry.h"

#include "engine/base/error.h"
#include "engine/xiangqi/board/setup.h"

namespace yueqi::vault {
namespace {

constexpr int first_piece_byte = 12;

// For each point 0, or 1 more than the piece's type.
using Board = std::array<std::uint8_t, xiangqi::point_count>;

Key pack(const Board& board) {
  Key key;
  int pieces = 0;
  for (int point = 0; point < xiangqi::point_count; ++point) {
    if (board[point] == 0) continue;
    key.bytes[point / 8] |= 1 << point % 8;
    key.bytes[first_piece_byte + pieces / 2] |= board[point] << 4 * (pieces % 2);
    ++pieces;
  }
  return key;
}

}  // namespace

Orientation::Orientation(const Position& position) : is_flipped_(position.side_to_move() == Side::black) {
  Board board{};
  Board image{};
  for (xiangqi::PieceSet left = position.pieces(); left != 0;) {
    const xiangqi::Piece piece = xiangqi::pop_piece(left);
    const Square square = is_flipped_ ? flipped(position.square_of(piece)) : position.square_of(piece);
    const int type = index(kind_of(piece)) + (side_of(piece) == position.side_to_move() ? 0 : xiangqi::kind_count);
    board[point_of(square)] = image[point_of(mirrored(square))] = type + 1;
  }
  is_symmetric_ = board == image;
  is_mirrored_ = image > board;
  key_ = pack(is_mirrored_ ? image : board);
}

Move Orientation::from_stored(Move move) const {
  if (is_flipped_) move = flipped(move);
  return is_mirrored_ ? mirrored(move) : move;
}

Move Orientation::to_stored(Move move) const {
  move = from_stored(move);  // both maps are their own inverses
  return is_symmetric_ && mirrored(move).code() > move.code() ? mirrored(move) : move;
}

Position position_of(const Key& key) {
  xiangqi::Setup setup;
  int pieces = 0;
  for (int point = 0; point < xiangqi::point_count; ++point) {
    if ((key.bytes[point / 8] >> point % 8 & 1) == 0) continue;
    if (pieces == 32) fail("a position has more than 32 pieces");
    const int type = (key.bytes[first_piece_byte + pieces / 2] >> 4 * (pieces % 2) & 15) - 1;
    if (type < 0 || type >= xiangqi::type_count) fail("a position has an unknown piece");
    setup.points[point] = {static_cast<Side>(type / xiangqi::kind_count),
                           static_cast<Kind>(type % xiangqi::kind_count)};
    ++pieces;
  }
  return build_position(setup);
}

}  // namespace yueqi::vault
