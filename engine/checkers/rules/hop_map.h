#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/checkers/rules/rules.h"

namespace yueqi::checkers {

// The cells that one hop from `from` reaches. The man that hops must not be in `occupied`.
CellSet single_hops(const CellSet& occupied, const Rules& rules, Army army, Cell from);

// Where an army's men can go on one board. Building it costs a few dozen shifts, and then each man is a flood fill
// of a single word.
class HopMap {
 public:
  static constexpr std::array<int, axis_count> shifts = {1, 7, 8};  // of a hop along each axis

  HopMap(const CellSet& occupied, const Rules& rules, Army army)
      : occupied_(occupied), stops_(rules.stops(army).without(occupied)), rules_(rules), army_(army) {
    const CellSet open = rules.passages(army).without(occupied);
    link<0>(open);
    link<1>(open);
    link<2>(open);
    link<3>(open);
    if (rules.goal_lock) lock_goal();
  }

  // For each of the men, the cells of its own lattice on which a chain of hops can end.
  using Landings = std::array<std::uint64_t, full_army>;
  Landings landings(std::span<const Cell> men) const {
    return rules_.long_hops ? long_landings(men) : short_landings(men);
  }

  // Where the man could step if it were next to it.
  const CellSet& step_targets(Cell from) const {
    return rules_.goal_lock && in_goal(army_, from) ? goal_stops_ : stops_;
  }

 private:
  using Words = std::array<std::uint64_t, lattice_count>;

  template <int Lattice>
  void link(const CellSet& open) {
    for (int axis = 0; axis < axis_count; ++axis) {
      // The axes change the parity of the column, the row and both. An odd coordinate carries into the bit number.
      const int parities = axis + 1;
      const int carry = (Lattice & parities & 2 ? 7 : 0) + (Lattice & parities & 1);
      const std::uint64_t bridged = occupied_.words[Lattice ^ parities] >> carry & star.hop_starts[Lattice][axis];
      up_[axis][Lattice] = bridged & open.words[Lattice] >> shifts[axis];
      down_[axis][Lattice] = (bridged & open.words[Lattice]) << shifts[axis];
    }
  }
  void lock_goal();
  Landings short_landings(std::span<const Cell> men) const;
  Landings long_landings(std::span<const Cell> men) const;

  // Per axis and lattice, the cells with an open hop towards higher bits and towards lower ones.
  std::array<Words, axis_count> up_;
  std::array<Words, axis_count> down_;
  CellSet occupied_;
  CellSet stops_;
  CellSet goal_stops_;  // set only under the goal lock
  const Rules& rules_;
  Army army_;
};

}  // namespace yueqi::checkers
