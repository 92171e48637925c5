// The index of a table. One of Red's attackers is the runner. A row is a placement of all the other men, and has a
// slot for each point of the runner. Rows count Black's guard, Red's guard, and then each group of like attackers.
// The larger guard is folded: of a placement and its mirror image, only the first has rows.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/xiangqi/tablebase/guards.h"
#include "engine/xiangqi/tablebase/material.h"

namespace yueqi::xiangqi::tablebase {

// The points where an attacker may stand, from its own side, are numbered densely.
constexpr int slot_count(Kind kind) { return kind == Kind::pawn ? 55 : point_count; }
constexpr int slot_of(Kind kind, int point) {
  if (kind != Kind::pawn) return point;
  return point >= 45 ? point - 35 : point >= 36 ? point / 2 - 13 : (point - 27) / 2;
}
constexpr int point_in_slot(Kind kind, int slot) {
  if (kind != Kind::pawn) return slot;
  return slot >= 10 ? slot + 35 : slot >= 5 ? 2 * slot + 26 : 2 * slot + 27;
}

// For canonical material. Throws Error if it has no attacker.
Kind runner_of(Material material);

// Like attackers of one side, without the runner. They have no order.
struct Group {
  Side side;
  Kind kind;
  int count;
  std::uint64_t size;
  std::uint64_t stride;

  using Slots = std::array<std::uint8_t, 5>;
  std::uint64_t number(Slots slots) const;
  Slots slots(std::uint64_t number) const;
};

struct Spot {
  std::uint64_t row;
  int slot;
  bool mirrored;  // whether the table holds the mirror image
};

class Layout {
 public:
  static constexpr double most_indices = 1e14;

  // The number of slots in all rows, for one side to move. The material must be canonical and have an attacker.
  static double indices_of(Material material);

  // Throws Error past most_indices.
  explicit Layout(Material material);

  Material material() const { return material_; }
  Kind runner() const { return runner_; }
  int width() const { return slot_count(runner_); }
  std::uint64_t rows() const { return rows_; }
  std::uint64_t indices() const { return rows_ * width(); }

  Side folded_side() const { return folded_; }
  const GuardSet& guards(Side side) const { return *guards_[index(side)]; }
  // What a guard adds to the row's number. A folded guard must not come after its image.
  std::uint64_t guard_part(Side side, int guard) const {
    return strides_[index(side)] * (side == folded_ ? guards(side).all[guard].folded : guard);
  }
  // Red's and Black's.
  std::array<int, 2> guards_in(std::uint64_t row) const;
  std::span<const Group> groups() const { return groups_; }

  // With `swap`, the men have the table's material in the other colours. Of like men, the runner is the one in the
  // highest slot.
  Spot locate(const Men& men, bool swap) const;
  // All but the runner; attackers may share a point with another man.
  Men men_in(std::uint64_t row) const;

 private:
  Layout() = default;
  double arrange(Material material);

  Material material_;
  Kind runner_ = Kind::rook;
  Side folded_ = Side::black;
  std::array<const GuardSet*, 2> guards_{};
  std::array<std::uint64_t, 2> strides_{};
  std::vector<Group> groups_;
  std::uint64_t rows_ = 0;
};

}  // namespace yueqi::xiangqi::tablebase
