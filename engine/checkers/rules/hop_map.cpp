#include "engine/checkers/rules/hop_map.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "engine/simd/vectorised.h"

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

// One vector floods a man in each of the four lattices, and four vectors run in step. That leaves one unpredictable
// branch for the army instead of one for each man.
HopMap::Landings HopMap::short_landings(std::span<const Cell> men) const {
  constexpr int batch = 4;
  std::array<Words, 3 * batch> floods;
  std::fill_n(floods.begin(), batch, Words{});
  std::array<std::uint64_t*, full_army> slots{};
  std::array<int, lattice_count> counts{};
  int flood_count = batch;
  for (std::size_t man = 0; man < men.size(); ++man) {
    const int flood = counts[lattice_of(men[man])]++;
    if (flood == flood_count) std::fill_n(floods.begin() + std::exchange(flood_count, flood + batch), batch, Words{});
    slots[man] = &floods[flood][lattice_of(men[man])];
    *slots[man] = bit_of(men[man]);
  }
  vectorised([&] {
    using Vector = std::uint64_t __attribute__((vector_size(sizeof(Words))));
    Vector up[axis_count];
    Vector down[axis_count];
    std::memcpy(up, up_.data(), sizeof(up));
    std::memcpy(down, down_.data(), sizeof(down));
    for (int first = 0; first < flood_count; first += batch) {
      Vector reached[batch];
      for (int flood = 0; flood < batch; ++flood) std::memcpy(&reached[flood], &floods[first + flood], sizeof(Vector));
      Vector grown;
      do {
        grown = Vector{};
        for (Vector& cells : reached) {
          const Vector before = cells;
          for (int axis = 0; axis < axis_count; ++axis) {
            cells |= (cells & up[axis]) << shifts[axis] | (cells & down[axis]) >> shifts[axis];
          }
          grown |= cells ^ before;
        }
      } while ((grown[0] | grown[1] | grown[2] | grown[3]) != 0);
      for (int flood = 0; flood < batch; ++flood) std::memcpy(&floods[first + flood], &reached[flood], sizeof(Vector));
    }
  });
  Landings landings{};
  for (std::size_t man = 0; man < men.size(); ++man) landings[man] = *slots[man] & stops_.words[lattice_of(men[man])];
  return landings;
}

void HopMap::lock_goal() {
  goal_stops_ = stops_ & star.goal[army_];
  for (int lattice = 0; lattice < lattice_count; ++lattice) {
    const std::uint64_t goal = star.goal[army_].words[lattice];
    for (int axis = 0; axis < axis_count; ++axis) {
      up_[axis][lattice] &= ~goal | goal >> shifts[axis];
      down_[axis][lattice] &= ~goal | goal << shifts[axis];
    }
  }
}

}  // namespace yueqi::checkers
