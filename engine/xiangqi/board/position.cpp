#include "engine/xiangqi/board/position.h"

#include <cstring>

namespace yueqi::xiangqi {

bool Position::is_consistent() const {
  Position fresh;
  for (PieceSet left = pieces_; left != 0;) {
    const Piece piece = pop_piece(left);
    fresh.put(piece, square_of(piece));
  }
  if (side_ == Side::black) fresh.pass();
  return fresh.key_ == key_ && std::memcmp(&fresh.board_, &board_, sizeof board_) == 0 &&
         std::memcmp(&fresh.squares_, &squares_, sizeof squares_) == 0 && fresh.rank_bits_ == rank_bits_ &&
         fresh.file_bits_ == file_bits_;
}

}  // namespace yueqi::xiangqi
