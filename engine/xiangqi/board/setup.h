// A board as files and editors describe it, and the checks that turn it into a Position.
#pragma once

#include <array>
#include <optional>

#include "engine/xiangqi/board/position.h"

namespace yueqi::xiangqi {

struct Setup {
  struct Occupant {
    Side side;
    Kind kind;
    bool operator==(const Occupant&) const = default;
  };

  std::array<std::optional<Occupant>, point_count> points{};
  Side side_to_move = Side::red;

  std::optional<Occupant>& operator[](Square square) { return points[point_of(square)]; }
  const std::optional<Occupant>& operator[](Square square) const { return points[point_of(square)]; }
  bool operator==(const Setup&) const = default;
};

// Throws Error if a king is missing, a side has too many of a kind, a piece stands where it cannot, the kings face
// each other, or the side not to move is in check.
Position build_position(const Setup& setup);
Setup setup_of(const Position& position);

// Left and right exchanged.
Position mirrored(const Position& position);
// The ranks turned over, and the colours and the side to move exchanged. flipped(Move) maps a move.
Position flipped(const Position& position);

}  // namespace yueqi::xiangqi
