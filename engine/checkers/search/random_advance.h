#pragma once

#include <algorithm>

#include "engine/base/random.h"
#include "engine/checkers/rules/game.h"
#include "engine/checkers/rules/move_generation.h"

namespace yueqi::checkers {

// A move that does not retreat, if there is one, at random but leaning towards those that gain more.
inline Move random_advance(const Position& position, const MoveList& moves, Random& random) {
  Move chosen = Move::none;
  int highest = INT32_MIN;
  for (const Move move : moves) {
    const int gain = gain_of(position.mover(), move);
    const int appeal = (gain < 0 ? -1000 : 8 * gain) + static_cast<int>(random.below(64));
    if (appeal > highest) chosen = move;
    highest = std::max(highest, appeal);
  }
  return chosen;
}

inline Move random_advance(const Game& game, Random& random) {
  return random_advance(game.position(), legal_moves(game.position(), game.rules()), random);
}

}  // namespace yueqi::checkers
