#include "engine/checkers/race/course.h"

#include <algorithm>

namespace yueqi::checkers {

Course::Course(const Position& position, const Rules& rules, Army army)
    : rules_(rules), army_(army), army_size_(static_cast<int>(position.men(army).size())) {
  position.occupied().for_each([&](Cell cell) {
    const bool own = position.holds(cell, army);
    (own ? start_ : obstacles_).insert(star.view[army][cell]);
    if (!own && in_goal(army, cell)) --room_;
  });
}

MoveList Course::moves_from(const CellSet& men) const {
  std::array<Cell, full_army> cells{};
  std::size_t count = 0;
  men.for_each([&](Cell cell) { cells[count++] = cell; });
  return {HopMap(men | obstacles_, rules_, Army::one), {cells.data(), count}};
}

int Course::fewest_moves_from(const CellSet& men) const {
  return std::clamp(room_, 1, army_size_) - (men & star.goal[Army::one]).size();
}

bool Course::is_solved_by(std::span<const Move> plan) const {
  CellSet men = start_;
  for (const Move move : plan) {
    if (fewest_moves_from(men) == 0 || !moves_from(men).contains(move)) return false;
    men = moved(men, move);
  }
  return fewest_moves_from(men) == 0;
}

bool has_clear_run(const Position& position, Army army) {
  int rear = 8;
  for (const Cell cell : position.men(army)) rear = std::min(rear, progress_of(army, cell));
  bool clear = true;
  (position.occupied() & star.diamond[army]).for_each([&](Cell cell) {
    if (!position.holds(cell, army) && progress_of(army, cell) >= rear) clear = false;
  });
  return clear;
}

}  // namespace yueqi::checkers
