// The chains of long hops, read from the occupancy bits of each line of the star.
#include <bit>

#include "engine/checkers/rules/hop_map.h"
#include "engine/simd/vectorised.h"

namespace yueqi::checkers {
namespace {

struct OnLine {
  std::uint8_t line;
  std::uint8_t place;
  std::uint8_t most_up;  // the longest run-up whose landing is on the star
  std::uint8_t most_down;
};
using LinePlaces = ByCell<std::array<OnLine, axis_count>>;

constexpr LinePlaces line_places = [] {
  LinePlaces places;
  for (int row = 0; row < grid_size; ++row) {
    for (int column = 0; column < grid_size; ++column) {
      if (cell_at(row, column) == Cell::none) continue;
      const std::array lines = {row, column, row - column + 8};
      for (int axis = 0; axis < axis_count; ++axis) {
        const auto longest = [&](Direction way) {
          int run = 0;
          while (cell_at(row + 2 * (run + 1) * way.rows, column + 2 * (run + 1) * way.columns) != Cell::none) ++run;
          return static_cast<std::uint8_t>(run);
        };
        places[cell_at(row, column)][axis] = {static_cast<std::uint8_t>(axis * grid_size + lines[axis]),
                                              static_cast<std::uint8_t>(axis == 0 ? column : row),
                                              longest(directions[axis]), longest(directions[axis + axis_count])};
      }
    }
  }
  return places;
}();

class Lines {
 public:
  explicit Lines(const CellSet& occupied) {
    occupied.for_each([&](Cell cell) { toggle(cell); });
  }

  void toggle(Cell cell) {
    for (const OnLine& on : line_places[cell]) men_[on.line] ^= 1U << on.place;
  }

  // In the cell's own lattice. The man that is crossed must be the only one up to the landing.
  std::uint64_t hops_from(Cell cell) const {
    std::uint64_t ends = 0;
    for (int axis = 0; axis < axis_count; ++axis) {
      const OnLine& on = line_places[cell][axis];
      const std::uint32_t above = men_[on.line] >> on.place >> 1 | 1U << 15;
      const std::uint32_t below = men_[on.line] << (31 - on.place) << 1 | 1U << 16;
      const int up = std::countr_zero(above) + 1;
      const int down = std::countl_zero(below) + 1;
      const std::uint64_t goes_up = (up <= on.most_up) & ((above >> up & ~(~0U << up)) == 0);
      const std::uint64_t goes_down = (down <= on.most_down) & ((below << down & ~(~0U >> down)) == 0);
      ends |= goes_up << ((index(cell) + up * HopMap::shifts[axis]) & 63);
      ends |= goes_down << ((index(cell) - down * HopMap::shifts[axis]) & 63);
    }
    return ends;
  }

 private:
  std::array<std::uint32_t, axis_count * grid_size> men_{};
};

}  // namespace

HopMap::Landings HopMap::long_landings(std::span<const Cell> men) const {
  Landings landings{};
  vectorised([&] {
    Lines lines(occupied_);
    for (std::size_t man = 0; man < men.size(); ++man) {
      const int lattice = lattice_of(men[man]);
      const std::uint64_t open = rules_.passages(army_).words[lattice];
      const std::uint64_t locked = rules_.goal_lock ? star.goal[army_].words[lattice] : 0;
      // A long hop can cross the man's own lattice, so the man must be lifted off first.
      lines.toggle(men[man]);
      std::uint64_t seen = bit_of(men[man]);
      for (std::uint64_t waiting = seen; waiting != 0;) {
        const auto cell = static_cast<Cell>(64 * lattice + std::countr_zero(waiting));
        const std::uint64_t fresh = lines.hops_from(cell) & ((bit_of(cell) & locked) != 0 ? locked : open) & ~seen;
        waiting = (waiting & (waiting - 1)) | fresh;
        seen |= fresh;
      }
      lines.toggle(men[man]);
      landings[man] = seen & stops_.words[lattice];
    }
  });
  return landings;
}

}  // namespace yueqi::checkers
