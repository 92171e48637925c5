#include "engine/checkers/rules/hop_map.h"

namespace yueqi::checkers {
namespace {

// The end of a hop in one direction, or Cell::none.
Cell hop_towards(const CellSet& occupied, bool long_hops, Cell from, int way) {
  Cell cell = star.neighbours[from][way];
  int run_up = 1;
  for (; long_hops && cell != Cell::none && !occupied.contains(cell); ++run_up) cell = star.neighbours[cell][way];
  if (!occupied.contains(cell)) return Cell::none;
  for (; run_up > 0; --run_up) {
    cell = star.neighbours[cell][way];
    if (occupied.contains(cell)) return Cell::none;
  }
  return cell;
}

}  // namespace

CellSet single_hops(const CellSet& occupied, const Rules& rules, Army army, Cell from) {
  CellSet ends;
  for (int way = 0; way < 6; ++way) {
    const Cell to = hop_towards(occupied, rules.long_hops, from, way);
    if (rules.passages(army).contains(to) && !rules.locks(army, from, to)) ends.insert(to);
  }
  return ends;
}

void HopMap::lock_goal() {
  for (int lattice = 0; lattice < lattice_count; ++lattice) {
    const std::uint64_t goal = star.goal[army_].words[lattice];
    for (int axis = 0; axis < axis_count; ++axis) {
      up_[lattice][axis] &= ~goal | goal >> shifts[axis];
      down_[lattice][axis] &= ~goal | goal << shifts[axis];
    }
  }
}

std::uint64_t HopMap::long_landings(Cell from) const {
  // A long hop can cross the man's own lattice, so the man must be lifted off first.
  CellSet others = occupied_;
  others.toggle(from);
  const int lattice = lattice_of(from);
  std::uint64_t reached = 0;
  for (std::uint64_t edge = bit_of(from); edge != 0; reached |= edge) {
    std::uint64_t next = 0;
    for_each_cell(lattice, edge, [&](Cell cell) { next |= single_hops(others, rules_, army_, cell).words[lattice]; });
    edge = next & ~reached;
  }
  return reached;
}

}  // namespace yueqi::checkers
