#pragma once

#include <cstdint>

#include "engine/base/random.h"
#include "engine/xiangqi/board/move_generation.h"
#include "engine/xiangqi/rules/game.h"

namespace yueqi::testing {

// Plays seeded random xiangqi games, and calls visit(game) in every position on the way.
template <typename Visitor>
void visit_random_games(std::uint64_t seed, int games, int plies, const Visitor& visit) {
  Random random(seed);
  for (int played = 0; played < games; ++played) {
    xiangqi::Game game;
    for (int ply = 0; ply < plies; ++ply) {
      visit(game);
      const xiangqi::MoveList moves = legal_moves(game.position());
      if (moves.empty()) break;
      game.make(moves[random.below(moves.size())]);
    }
  }
}

}  // namespace yueqi::testing
