#include "engine/xiangqi/board/setup.h"

#include "engine/base/error.h"
#include "engine/xiangqi/board/attacks.h"
#include "engine/xiangqi/board/move_text.h"

namespace yueqi::xiangqi {

Position build_position(const Setup& setup) {
  Position position;
  for (int point = 0; point < point_count; ++point) {
    if (!setup.points[point]) continue;
    const auto [side, kind] = *setup.points[point];
    const Square square = square_at(point);
    if (!may_stand_on(side, kind, square)) {
      if (kind <= Kind::advisor && !in_palace(side, square))
        fail("{}'s {} cannot stand on {}, outside its palace", side_name(side), piece_name(side, kind),
             to_text(square));
      fail("{}'s {} cannot stand on {}", side_name(side), piece_name(side, kind), to_text(square));
    }
    const int placed = count_of(position.pieces(side, kind));
    if (placed == pieces_of_kind[index(kind)]) {
      fail("{} has too many {}s: more than {}", side_name(side), piece_name(side, kind), placed);
    }
    position.put(make_piece(side, kind, placed), square);
  }
  for (const Side side : both_sides) {
    if (position.king(side) == Square::none) fail("{}'s king is missing", side_name(side));
  }
  if (setup.side_to_move == Side::black) position.pass();

  const Side waiting = ~setup.side_to_move;
  const PieceSet checkers = checkers_of(position, waiting);
  if ((checkers & set_of(Kind::king)) != 0) fail("the kings are facing each other");
  if (checkers != 0) fail("{} is in check but it is not its move", side_name(waiting));
  return position;
}

Setup setup_of(const Position& position) {
  Setup setup;
  setup.side_to_move = position.side_to_move();
  for (PieceSet left = position.pieces(); left != 0;) {
    const Piece piece = pop_piece(left);
    setup[position.square_of(piece)] = {side_of(piece), kind_of(piece)};
  }
  return setup;
}

Position mirrored(const Position& position) {
  Position image;
  for (PieceSet left = position.pieces(); left != 0;) {
    const Piece piece = pop_piece(left);
    image.put(piece, mirrored(position.square_of(piece)));
  }
  if (position.side_to_move() == Side::black) image.pass();
  return image;
}

Position flipped(const Position& position) {
  Position image;
  for (PieceSet left = position.pieces(); left != 0;) {
    const Piece piece = pop_piece(left);
    image.put(counterpart(piece), flipped(position.square_of(piece)));
  }
  if (position.side_to_move() == Side::red) image.pass();
  return image;
}

}  // namespace yueqi::xiangqi
