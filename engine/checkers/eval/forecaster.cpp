#include "engine/checkers/eval/forecaster.h"

#include <algorithm>

#include "engine/checkers/eval/multiplayer.h"
#include "engine/checkers/rules/sides.h"

namespace yueqi::checkers {

Forecaster::Forecaster(const Classic& classic, const MultiplayerNetwork* network, const Position& root,
                       const Rules& rules, const Habits& habits)
    : classic_(classic),
      network_(network != nullptr && multiplayer_features::describe(root, rules)
                   ? &network->layers_for(root, rules, habits)
                   : nullptr),
      rules_(rules),
      first_(root.mover()) {
  if (network_ == nullptr) return;
  for (const Army army : root.seats()) network_->refresh(accumulators_[army], root, rules, habits, army);
}

Forecast Forecaster::forecast(const Position& position, std::span<const Move> path) {
  Forecast forecast;
  for (const Army army : position.seats()) {
    if (position.is_retired(army) || has_finished(position, rules_, army)) continue;
    const float moves =
        network_ != nullptr
            ? network_->moves_to_go(accumulators_[army], first_, path, position, rules_, army, hidden_[army])
            : static_cast<float>(classic_distance(classic_, position, rules_, army)) / one_move;
    forecast[army] = std::clamp(moves, 1.0F, most_moves_to_go);
  }
  return forecast;
}

void Forecaster::policy(const Position& position, std::span<const Move> moves, std::span<int> logits) const {
  const Army mover = position.mover();
  if (network_ != nullptr) {
    network_->policy(hidden_[mover], mover, moves, logits);
  } else {
    std::ranges::transform(moves, logits.begin(), [&](Move move) { return classic_.policy(mover, move); });
  }
  const CellSet holes = star.goal[mover].without(position.occupied());
  if (holes.size() != 1) return;
  constexpr int finishing_logit = 1000;
  for (std::size_t place = 0; place < moves.size(); ++place) {
    const Move move = moves[place];
    if (holes.contains(target(move)) && !in_goal(mover, origin(move))) logits[place] += finishing_logit;
  }
}

}  // namespace yueqi::checkers
