#pragma once

#include <span>

#include "engine/checkers/eval/classic.h"
#include "engine/checkers/eval/multiplayer_network.h"

namespace yueqi::checkers {

// How many of its own moves each army needs to finish, if all play on. 0 for one that has.
using Forecast = ByArmy<float>;

// Judges the positions below one root, by the multiplayer network or else by the classic evaluation.
class Forecaster {
 public:
  static constexpr float most_moves_to_go = 90;

  // `network` may be null. It is used only if it knows this kind of position.
  Forecaster(const Classic& classic, const MultiplayerNetwork* network, const Position& root, const Rules& rules,
             const Habits& habits = {});

  // `path` leads from the root to `position`.
  Forecast forecast(const Position& position, std::span<const Move> path = {});
  // For the position of the last forecast: 100 times the logarithm of each move's chance of being best, plus a
  // constant.
  void policy(const Position& position, std::span<const Move> moves, std::span<int> logits) const;

 private:
  const Classic& classic_;
  const MultiplayerLayers* network_;
  const Rules& rules_;
  Army first_;
  ByArmy<MultiplayerLayers::Accumulator> accumulators_;
  ByArmy<MultiplayerLayers::Hidden> hidden_;
};

}  // namespace yueqi::checkers
