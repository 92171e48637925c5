#include "engine/checkers/rules/star.h"

#include <cstdlib>

#include "engine/base/random.h"

namespace yueqi::checkers {
namespace {

constexpr int progress_at(Army army, int row, int column) {
  const std::array<int, 3> first_three = {row - 8, row - column, 8 - column};
  return index(army) < 3 ? first_three[index(army)] : -first_three[index(army) - 3];
}

constexpr void add_links(Star& made, int row, int column) {
  const Cell cell = cell_at(row, column);
  for (int way = 0; way < 6; ++way) {
    const auto [rows, columns] = directions[way];
    made.neighbours[cell][way] = cell_at(row + rows, column + columns);
    if (way < axis_count && cell_at(row + 2 * rows, column + 2 * columns) != Cell::none) {
      made.hop_starts[lattice_of(cell)][way] |= bit_of(cell);
    }
  }
}

constexpr void add_views(Star& made, int row, int column) {
  const Cell cell = cell_at(row, column);
  for (const Army army : all_armies) {
    const int progress = progress_at(army, row, column);
    const int across = progress_at(clockwise(army, 1), row, column);
    made.progress[army][cell] = static_cast<std::int8_t>(progress);
    made.view[army][cell] = cell_at(8 + progress, 8 + progress - across);
    if (progress >= goal_progress) made.goal[army].insert(cell);
    const auto central = [](int offset) { return offset > -goal_progress && offset < goal_progress; };
    if (central(across) && central(progress - across)) made.diamond[army].insert(cell);
  }
}

constexpr Star make_star() {
  Star made;
  Random random(121);
  int count = 0;
  for (int row = 0; row < grid_size; ++row) {
    for (int column = 0; column < grid_size; ++column) {
      const Cell cell = cell_at(row, column);
      if (cell == Cell::none) continue;
      made.ordinal[cell] = count;
      made.cells[count++] = cell;
      made.row[cell] = row;
      made.column[cell] = column;
      made.mirror[cell] = cell_at(row, row - column + 8);
      made.key[cell] = random.next();
      made.all.insert(cell);
      add_links(made, row, column);
      add_views(made, row, column);
    }
  }
  return made;
}

}  // namespace

constinit const Star star = make_star();

int distance_between(Cell first, Cell second) {
  const int rows = star.row[first] - star.row[second];
  const int columns = star.column[first] - star.column[second];
  return std::max({std::abs(rows), std::abs(columns), std::abs(rows - columns)});
}

}  // namespace yueqi::checkers
