#include "tools/train/checkers/careless.h"

#include <algorithm>
#include <cmath>

#include "engine/checkers/rules/move_generation.h"

namespace yueqi::checkers::training {

std::optional<Careless> Careless::named(std::string_view name) {
  if (name == "greedy") return Careless{{.greed = 20}};
  if (name == "noisy") return Careless{{.greed = 20}, 0.25F};
  if (name == "straggling") return Careless{{.greed = 20}, 0, 3};
  return std::nullopt;
}

Careless Careless::any(Random& random) {
  const auto sometimes = [&](unsigned percent, float most) {
    return random.below(100) < percent ? most * static_cast<float>(random.fraction()) : 0;
  };
  const float greed = random.below(3) == 0 ? 0.3F + sometimes(100, 3) : 20;
  return {{.greed = greed,
           .lean = greed * (sometimes(35, 0.12F) - sometimes(35, 0.2F)),
           .homing = greed * sometimes(8, 1),
           .retreat = 2,
           .centring = greed * sometimes(40, 0.5F)},
          sometimes(40, 0.35F),
          random.below(3) == 0 ? 1 + static_cast<int>(random.below(4)) : 0};
}

Move Careless::choose(const Position& position, const Rules& rules, Random& random) const {
  const Army army = position.mover();
  if (position.is_retired(army)) return Move::pass;
  std::array<Cell, full_army> men{};
  std::ranges::copy(position.men(army), men.begin());
  const auto hindmost = std::span(men).first(std::min<std::size_t>(kept, position.men(army).size()));
  std::ranges::partial_sort(men.begin(), hindmost.data() + hindmost.size(), men.begin() + position.men(army).size(), {},
                            [&](Cell cell) { return std::pair(progress_of(army, cell), cell); });
  const Manner in_use = random.fraction() < slip ? Manner{.retreat = 20} : manner;
  Move chosen = Move::pass;
  double highest = -1e9;
  for (const Move move : moves_of(position, rules, army)) {
    const bool is_kept = in_goal(opposite(army), origin(move)) && std::ranges::count(hindmost, origin(move)) > 0;
    const int gain = gain_of(army, move);
    const double logit =
        is_kept && gain >= 0 ? in_use.greed * 0.5 - (in_use.greed == 0 ? 10 : 0) : in_use.logit(army, move);
    // Taking the best after adding Gumbel noise draws from the softmax.
    const double appeal = logit - std::log(-std::log(std::max(random.fraction(), 1e-9)));
    if (appeal > highest) chosen = move;
    highest = std::max(highest, appeal);
  }
  return chosen;
}

}  // namespace yueqi::checkers::training
