// Noticing how each army plays, so that the search can expect more of the same.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "engine/checkers/eval/habit.h"
#include "engine/checkers/eval/multiplayer_network.h"
#include "engine/checkers/rules/game.h"

namespace yueqi::checkers {

// A careless way to choose a move. Each number is what its cause adds to the logarithm of a move's odds.
struct Manner {
  float greed = 0;     // a row gained
  float lean = 0;      // a row by which an advancing man is further on
  float homing = 0;    // a row by which the man stands nearer the front of its home
  float retreat = 0;   // not going backwards
  float centring = 0;  // a cell nearer the middle line

  float logit(Army army, Move move) const;
  // Draws a move for the mover. One seed gives a move the same luck in any position.
  Move choose(const Position& position, const Rules& rules, std::uint64_t seed) const;
  // For any habit but `careful`.
  static const Manner& of(Habit habit);
};

// Gives each army the habit under which its moves were likeliest, the latest counting most. A careful army follows
// the network's policy.
class HabitWatch {
 public:
  // For each move of a game in turn, with the position before it.
  void observe(const MultiplayerNetwork& network, const Position& position, const Rules& rules, Move played);
  // Observes the moves of the game that it has not yet seen, or starts again for another game.
  void follow(const MultiplayerNetwork& network, const Game& game);
  Habits habits() const;

 private:
  ByArmy<std::array<float, habit_count>> evidence_;  // logarithms of likelihoods, beside that of care
  std::vector<std::uint64_t> keys_;                  // of the game followed
};

}  // namespace yueqi::checkers
