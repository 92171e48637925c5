// The geometry of the board: a six-pointed star on a 17x17 grid.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "engine/checkers/rules/types.h"

namespace yueqi::checkers {

struct Direction {
  int rows;
  int columns;
};
// The first three are the axes, and the last three their reverses.
constexpr std::array<Direction, 6> directions = {{{0, 1}, {1, 0}, {1, 1}, {0, -1}, {-1, 0}, {-1, -1}}};
constexpr int axis_count = 3;

// Cell::none off the star.
constexpr Cell cell_at(int row, int column) {
  const int x = column - 8;
  const int y = 8 - row;
  const int z = row - column;
  if (std::max({x, y, z}) > 4 && std::min({x, y, z}) < -4) return Cell::none;
  return static_cast<Cell>(64 * (row % 2 * 2 + column % 2) + row / 2 * 7 + column / 2);
}

struct Star {
  std::array<Cell, cell_count> cells{};  // by rows from the top, each from the left
  ByCell<std::uint8_t> ordinal;          // the place in `cells`
  ByCell<std::uint8_t> row;
  ByCell<std::uint8_t> column;
  ByCell<std::array<Cell, 6>> neighbours;  // by direction; none off the star
  ByCell<Cell> mirror;                     // left for right
  ByCell<std::uint64_t> key;               // random

  ByArmy<ByCell<std::int8_t>> progress;  // from -8 at the army's own tip to 8 at the tip of its goal
  ByArmy<ByCell<Cell>> view;             // the cell after turning the board so that the army starts at the top

  CellSet all;
  ByArmy<CellSet> goal;
  ByArmy<CellSet> diamond;  // all but the four corners to the army's sides
  // Per lattice and axis, the cells from which a hop along the axis stays on the star.
  std::array<std::array<std::uint64_t, axis_count>, lattice_count> hop_starts{};
};
extern const Star star;

constexpr int goal_progress = 5;  // of the goal's first row

inline int progress_of(Army army, Cell cell) { return star.progress[army][cell]; }
inline bool in_goal(Army army, Cell cell) { return progress_of(army, cell) >= goal_progress; }
// The rows that a move gains.
inline int gain_of(Army army, Move move) { return progress_of(army, target(move)) - progress_of(army, origin(move)); }
// Half cells to the right of the army's line from tip to tip, as it is seen with that army at the top.
inline int sideways_of(Army army, Cell cell) {
  const Cell seen = star.view[army][cell];
  return 2 * star.column[seen] - star.row[seen] - 8;
}
// The inverse of star.view.
inline Cell from_view(Army army, Cell seen) { return star.view[clockwise(Army::one, army_count - index(army))][seen]; }

// The steps between two cells on an empty board.
int distance_between(Cell first, Cell second);

}  // namespace yueqi::checkers
