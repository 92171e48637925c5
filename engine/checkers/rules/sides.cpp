#include "engine/checkers/rules/sides.h"

#include <algorithm>

namespace yueqi::checkers {

int side_count(const Position& position, const Rules& rules) {
  return static_cast<int>(std::ranges::count_if(
      position.seats(), [&](Army army) { return first_of(side_of(position, rules, army)) == army; }));
}

bool has_finished(const Position& position, const Rules& rules, Army army) {
  if (!position.has_finished(army)) return false;
  if (rules.partners_fill || position.men_in_goal(army) == std::ssize(position.men(army))) return true;
  const Army facing = opposite(army);
  return !is_among(facing, side_of(position, rules, army)) || position.is_retired(facing) ||
         std::ranges::none_of(position.men(facing), [&](Cell cell) { return in_goal(army, cell); });
}

void retire_finishers(Position& position, const Rules& rules) {
  if (plays_on(position, rules)) retire_all_finished(position, rules);
}

void retire_all_finished(Position& position, const Rules& rules) {
  // One that retires may release a partner that was waiting for it.
  for (ArmySet before = ~position.retired(); before != position.retired();) {
    before = position.retired();
    for (const Army army : position.seats()) {
      if (!position.is_retired(army) && has_finished(position, rules, army)) position.retire(army);
    }
  }
}

void resign_side(Position& position, const Rules& rules) {
  for (ArmySet left = side_of(position, rules, position.mover()); left != 0; left &= left - 1) {
    position.resign(first_of(left));
  }
  position.make(Move::pass);
}

ArmySet last_side(const Position& position, const Rules& rules) {
  if (position.resigners().empty()) return 0;
  ArmySet left = position.seated();
  for (const Army army : position.resigners()) left &= ~only(army);
  return left == side_of(position, rules, first_of(left)) ? left : 0;
}

bool goals_end_play(const Position& position, const Rules& rules) {
  if (last_side(position, rules) != 0) return true;
  if (!plays_on(position, rules)) {
    return std::ranges::any_of(position.seats(), [&](Army army) { return position.goal_is_full(army); });
  }
  if (position.retired() == 0) return false;
  const ArmySet playing = position.seated() & ~position.retired();
  if (rules.places) return playing == 0 || (playing & ~side_of(position, rules, first_of(playing))) == 0;
  return std::ranges::any_of(position.finishers(),
                             [&](Army army) { return (side_of(position, rules, army) & playing) == 0; });
}

}  // namespace yueqi::checkers
