// Scripted Chinese-checkers opponents. The game must not be over.
#pragma once

#include <algorithm>
#include <array>

#include "engine/base/random.h"
#include "engine/checkers/rules/game.h"
#include "engine/checkers/rules/move_generation.h"

namespace yueqi::testing {

// The move that gains the most rows, with ties broken at random. The men on `fixed` move only if no other can.
inline checkers::Move greedy_move(const checkers::Game& game, const checkers::CellSet& fixed = {}) {
  using namespace checkers;
  Random random(game.position().key() + game.plies());
  Move best = Move::none;
  int highest = INT32_MIN;
  for (const Move move : legal_moves(game.position(), game.rules())) {
    const int gain = fixed.contains(origin(move)) ? -100 : gain_of(game.position().mover(), move);
    const int appeal = 1000 * gain + static_cast<int>(random.below(1000));
    if (appeal > highest) best = move;
    highest = std::max(highest, appeal);
  }
  return best;
}

// Shuts the tip of its home, as army 1 does with 2444 and 0424, and then plays greedily with the other six men.
inline checkers::Move wall_move(const checkers::Game& game) {
  using namespace checkers;
  const Position& position = game.position();
  const auto cell = [&](int row, int column) { return from_view(position.mover(), cell_at(row, column)); };
  if (position.holds(cell(0, 4), position.mover())) {
    for (const Move move : {make_move(cell(0, 4), cell(2, 4)), make_move(cell(2, 4), cell(4, 4))}) {
      if (can_play(position, game.rules(), move)) return move;
    }
  }
  CellSet wall;
  for (const Cell brick : {cell(1, 4), cell(1, 5), cell(2, 4), cell(2, 6)}) wall.insert(brick);
  return greedy_move(game, wall);
}

}  // namespace yueqi::testing
