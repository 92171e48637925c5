// Self-play for the multiplayer network. A careful army looks one move ahead, and all play on until they have finished.
#pragma once

#include <array>
#include <vector>

#include "engine/checkers/eval/forecaster.h"
#include "tools/train/checkers/float_layers.h"

namespace yueqi::checkers::training {

struct MultiplayerSample {
  static constexpr int most_advice = 8;

  Position position;
  Rules rules;
  Habits habits;  // as the search would have noticed them
  ArmySet careless = 0;
  Forecast moves_to_go;
  std::array<Advice, most_advice> advice{};  // the best first
  int advice_count = 0;                      // 0 if the mover passes or is careless
};

// One game at that kind of table, with a seating, rules and players drawn at random. `lambda` is the weight, in a
// label, of what came more than a round later.
std::vector<MultiplayerSample> play_multiplayer_game(const MultiplayerNetwork& network, TableKind kind, double lambda,
                                                     Random& random);

}  // namespace yueqi::checkers::training
