#include "engine/checkers/eval/multiplayer.h"

#include <algorithm>

namespace yueqi::checkers {
namespace {

constexpr int home_row_penalty = 30;
constexpr int side_corner_penalty = 100;

// A man in a rival's goal helps to fill it, and the deeper it stands the sooner it is shut in.
int trespass_of(const Position& position, Army army, Army rival) {
  int penalty = 0;
  for (const Cell cell : position.men(army)) {
    if (!in_goal(rival, cell)) continue;
    penalty += rival == opposite(army) ? home_row_penalty * (progress_of(rival, cell) - 3) : side_corner_penalty;
  }
  return penalty;
}

}  // namespace

int multiplayer_lead(const Classic& classic, const Position& position, const Rules& rules, Army army) {
  int own = classic.worth(position, army, survey_of(position, rules, army));
  int best = INT32_MIN;
  int total = 0;
  for (Army rival = position.after(army); rival != army; rival = position.after(rival)) {
    // A rival's leaps seldom survive the moves before its turn, and finding them would take most of the time.
    const int worth = classic.worth(position, rival, formation_of(position, rival));
    best = std::max(best, worth);
    total += worth;
    own -= trespass_of(position, army, rival);
  }
  return own - (best + total / (position.seat_count() - 1)) / 2;
}

int classic_distance(const Classic& classic, const Position& position, const Rules& rules, Army army) {
  int worth = classic.worth(position, army, survey_of(position, rules, army));
  if (army == position.mover()) worth -= classic.weights()[terms::tempo.first];
  for (Army rival = position.after(army); rival != army; rival = position.after(rival)) {
    worth -= trespass_of(position, army, rival);
  }
  return classic.full_worth() + one_move - worth;
}

}  // namespace yueqi::checkers
