#include "engine/checkers/search/level.h"

#include <algorithm>
#include <array>

#include "engine/base/random.h"
#include "engine/checkers/race/course.h"

namespace yueqi::checkers {
namespace {

struct Handicap {
  int nodes;         // no iteration starts past this count
  int error;         // the most by which a move is overrated, in hundredths of a move
  int oversight;     // the chance in a hundred of missing each hop of a chain after the first
  int dawdling = 0;  // the chance in a hundred of thinking only of sideways moves
};

constexpr std::array<Handicap, Level::strongest> handicaps = {{
    {1, 420, 90, 50}, {1, 270, 72, 25}, {1, 185, 55, 10}, {1, 155, 45}, {1, 130, 36}, {1, 110, 28},  {1, 92, 21},
    {1, 78, 15},      {1, 64, 10},      {1, 52, 6},       {100, 46, 4}, {150, 38, 2}, {250, 31, 1},  {400, 25, 0},
    {700, 20, 0},     {1200, 15, 0},    {2000, 11, 0},    {4000, 8, 0}, {8000, 5, 0}, {20000, 2, 0},
}};

// Any longer, and the lowest level would not finish within the move limit.
constexpr int dawdling_rounds = 100;

// From this level on, the solver plays the whole race.
constexpr int first_racing_level = 12;
// Weaker levels call on it when their hindmost man has this much progress, so that they too fill the last cells.
constexpr int home_straight = 3;

bool overlooks(const Game& game, Move move, int oversight, Random& random) {
  for (std::size_t cells = path_of(game.position(), game.rules(), move).size(); cells > 2; --cells) {
    if (static_cast<int>(random.below(100)) < oversight) return true;
  }
  return false;
}

}  // namespace

Limits Level::restrict(Limits limits) const {
  if (level_ == strongest) return limits;
  limits.soft_nodes = std::min<std::uint64_t>(limits.soft_nodes.value_or(UINT64_MAX), handicaps[level_].nodes);
  return limits;
}

void Level::cloud(std::vector<Candidate>& candidates, const Game& game, std::uint64_t seed) const {
  if (level_ == strongest || candidates.size() == 1) return;
  const Handicap& handicap = handicaps[level_];
  const Army mover = game.position().mover();
  Random random((seed ^ game.position().key()) + game.plies());
  const bool dawdles = game.plies() < dawdling_rounds * game.position().seat_count() &&
                       static_cast<int>(random.below(100)) < handicap.dawdling;
  std::vector<Candidate> noticed;
  for (Candidate candidate : candidates) {
    const int gain = gain_of(mover, candidate.move);
    if (dawdles && (gain != 0 || game.occurrences_after(candidate.move) > 0)) continue;
    // Only a move that goes forward is overrated: people err by choosing the wrong advance, not by retreating.
    candidate.bias =
        gain > 0 ? static_cast<int>(random.below(handicap.error + 1)) - handicap.error / 2 : -handicap.error / 2;
    if (handicap.oversight == 0 || (gain >= 0 && !overlooks(game, candidate.move, handicap.oversight, random))) {
      noticed.push_back(candidate);
    }
  }
  if (!noticed.empty()) candidates = noticed;
}

bool Level::races(const Position& position, const Parameters& parameters) const {
  const Army mover = position.mover();
  if (position.is_retired(mover)) return false;
  const int rear = formation_of(position, mover).rear;
  // Rivals in the side corners are out of the way only for now.
  const bool is_left_alone =
      position.seat_count() == 1 || position.is_face_to_face() || rear >= parameters.race_row - 8;
  if (level_ >= first_racing_level && is_left_alone && has_clear_run(position, mover)) return true;
  return level_ < strongest && rear >= home_straight;
}

}  // namespace yueqi::checkers
