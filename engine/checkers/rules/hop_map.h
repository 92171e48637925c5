#pragma once

#include <array>
#include <cstdint>

#include "engine/checkers/rules/rules.h"

namespace yueqi::checkers {

// The cells that one hop from `from` reaches. The man that hops must not be in `occupied`.
CellSet single_hops(const CellSet& occupied, const Rules& rules, Army army, Cell from);

// Where an army's men can go on one board. Building it costs a few dozen shifts, and then each man is one flood fill
// of a single word.
class HopMap {
 public:
  HopMap(const CellSet& occupied, const Rules& rules, Army army)
      : occupied_(occupied), stops_(rules.stops(army).without(occupied)), rules_(rules), army_(army) {
    const CellSet open = rules.passages(army).without(occupied);
    link<0>(open);
    link<1>(open);
    link<2>(open);
    link<3>(open);
    if (rules.goal_lock) lock_goal();
  }

  // The cells, all in the man's own lattice, on which a chain of hops can end.
  std::uint64_t landings(Cell from) const {
    const int lattice = lattice_of(from);
    if (rules_.long_hops) return long_landings(from) & stops_.words[lattice];
    const auto& up = up_[lattice];
    const auto& down = down_[lattice];
    std::uint64_t reached = 0;
    for (std::uint64_t edge = bit_of(from); edge != 0; reached |= edge) {
      edge = ((edge & up[0]) << shifts[0] | (edge & up[1]) << shifts[1] | (edge & up[2]) << shifts[2] |
              (edge & down[0]) >> shifts[0] | (edge & down[1]) >> shifts[1] | (edge & down[2]) >> shifts[2]) &
             ~reached;
    }
    return reached & stops_.words[lattice];
  }

  // For a neighbour of `from`, or Cell::none.
  bool may_step(Cell from, Cell to) const { return stops_.contains(to) && !rules_.locks(army_, from, to); }

 private:
  static constexpr std::array<int, axis_count> shifts = {1, 7, 8};  // of a hop along each axis

  template <int Lattice>
  void link(const CellSet& open) {
    for (int axis = 0; axis < axis_count; ++axis) {
      // The axes change the parity of the column, the row and both. An odd coordinate carries into the bit number.
      const int parities = axis + 1;
      const int carry = (Lattice & parities & 2 ? 7 : 0) + (Lattice & parities & 1);
      const std::uint64_t bridged = occupied_.words[Lattice ^ parities] >> carry & star.hop_starts[Lattice][axis];
      up_[Lattice][axis] = bridged & open.words[Lattice] >> shifts[axis];
      down_[Lattice][axis] = (bridged & open.words[Lattice]) << shifts[axis];
    }
  }
  void lock_goal();
  std::uint64_t long_landings(Cell from) const;

  // Per lattice and axis, the cells with an open hop towards higher bits and towards lower ones.
  std::array<std::array<std::uint64_t, axis_count>, lattice_count> up_;
  std::array<std::array<std::uint64_t, axis_count>, lattice_count> down_;
  CellSet occupied_;
  CellSet stops_;
  const Rules& rules_;
  Army army_;
};

}  // namespace yueqi::checkers
