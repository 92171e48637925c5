// A position as a short list, which is what the index is computed from.
#pragma once

#include <array>
#include <cstdint>

#include "engine/xiangqi/board/position.h"

namespace yueqi::xiangqi::tablebase {

constexpr int mirrored_point(int point) { return point + file_count - 1 - 2 * (point % file_count); }
// Between a point and the same point with ranks counted from `side`'s back rank.
constexpr int point_for(Side side, int point) {
  return side == Side::red ? point : point_count - 1 - mirrored_point(point);
}

struct Man {
  Side side;
  Kind kind;
  std::uint8_t point;
};

class Men {
 public:
  Men() = default;
  explicit Men(const Position& position) {
    for (PieceSet left = position.pieces(); left != 0;) {
      const Piece piece = pop_piece(left);
      add(side_of(piece), kind_of(piece), point_of(position.square_of(piece)));
    }
  }

  void add(Side side, Kind kind, int point) { men_[size_++] = {side, kind, static_cast<std::uint8_t>(point)}; }
  // The last man takes its place.
  void remove(int at) { men_[at] = men_[--size_]; }

  int size() const { return size_; }
  Man& operator[](int at) { return men_[at]; }
  const Man& operator[](int at) const { return men_[at]; }
  const Man* begin() const { return men_.data(); }
  const Man* end() const { return men_.data() + size_; }

  // The men must stand on different points. The side not to move may be in check.
  Position position(Side to_move) const {
    Position position;
    for (const Man& man : *this) {
      position.put(make_piece(man.side, man.kind, count_of(position.pieces(man.side, man.kind))), square_at(man.point));
    }
    if (to_move == Side::black) position.pass();
    return position;
  }

 private:
  std::array<Man, 32> men_{};
  int size_ = 0;
};

}  // namespace yueqi::xiangqi::tablebase
