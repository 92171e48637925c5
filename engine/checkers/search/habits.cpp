#include "engine/checkers/search/habits.h"

#include <algorithm>
#include <cmath>

#include "engine/base/random.h"
#include "engine/checkers/rules/move_generation.h"
#include "engine/checkers/rules/sides.h"

namespace yueqi::checkers {
namespace {

constexpr std::array<Manner, habit_count - 1> manners = {{
    {.greed = 4},
    {.greed = 4, .lean = -0.3F},
    {.greed = 4, .lean = 0.3F},
    {.greed = 3, .homing = 3},
    {.greed = 1.3F},
    {.greed = 0.25F, .retreat = 2.5F},
}};

constexpr float slip_chance = 0.06F;    // that a move is any at all, whatever the habit
constexpr float evidence_kept = 0.95F;  // from one move to the next
constexpr float benefit_of_doubt = 6;   // the evidence that it takes to call an army careless
constexpr float most_from_a_move = 2;   // so that a few random opening moves are not enough
constexpr std::size_t plies_followed = 1000;

// The logarithm of the played move's chance, where `logit` is given a place among the moves.
template <typename Logit>
float likelihood(int count, int played, const Logit& logit) {
  const float own = logit(played);
  float odds = 0;
  for (int place = 0; place < count; ++place) {
    const float gap = logit(place) - own;
    if (gap > -7) odds += std::exp(std::min(gap, 20.0F));
  }
  return std::log((1 - slip_chance) / odds + slip_chance / static_cast<float>(count));
}

}  // namespace

float Manner::logit(Army army, Move move) const {
  const int row = progress_of(army, origin(move));
  const int gain = gain_of(army, move);
  float sum = greed * static_cast<float>(gain) + homing * static_cast<float>(std::min(row + 4, 0));
  if (centring != 0) {
    const int nearer = std::abs(sideways_of(army, origin(move))) - std::abs(sideways_of(army, target(move)));
    sum += centring * static_cast<float>(nearer) / 2;
  }
  return sum + (gain > 0 ? lean * static_cast<float>(row) : gain < 0 ? -retreat : 0);
}

Move Manner::choose(const Position& position, const Rules& rules, std::uint64_t seed) const {
  // Taking the best after adding Gumbel noise draws from the softmax.
  static const auto noise = [] {
    std::array<float, 256> quantiles{};
    for (std::size_t at = 0; at < quantiles.size(); ++at) {
      quantiles[at] = -std::log(-std::log((static_cast<float>(at) + 0.5F) / quantiles.size()));
    }
    return quantiles;
  }();
  if (position.is_retired(position.mover())) return Move::pass;
  Move chosen = Move::pass;
  float highest = -1e9F;
  for (const Move move : moves_of(position, rules, position.mover())) {
    const float appeal = logit(position.mover(), move) + noise[Random(seed + static_cast<int>(move)).next() >> 56];
    if (appeal > highest) chosen = move;
    highest = std::max(highest, appeal);
  }
  return chosen;
}

const Manner& Manner::of(Habit habit) { return manners[static_cast<int>(habit) - 1]; }

void HabitWatch::observe(const MultiplayerNetwork& network, const Position& position, const Rules& rules, Move played) {
  if (played == Move::pass || played == Move::resign) return;
  const Army mover = position.mover();
  const MoveList moves = moves_of(position, rules, mover);
  const auto chosen = static_cast<int>(std::ranges::find(moves, played) - moves.begin());
  const MultiplayerLayers& layers = network.layers_for(position, rules, {});
  MultiplayerLayers::Accumulator accumulator;
  MultiplayerLayers::Hidden hidden;
  std::array<int, most_moves> policy;
  layers.refresh(accumulator, position, rules, {}, mover);
  layers.moves_to_go(accumulator, mover, {}, position, rules, mover, hidden);
  layers.policy(hidden, mover, {moves.begin(), moves.end()}, policy);

  auto& evidence = evidence_[mover];
  for (float& sum : evidence) sum *= evidence_kept;
  const float careful =
      likelihood(moves.size(), chosen, [&](int place) { return static_cast<float>(policy[place]) / 100; });
  std::array<float, manners.size()> ratios{};
  std::ranges::transform(manners, ratios.begin(), [&](const Manner& manner) {
    return likelihood(moves.size(), chosen, [&](int place) { return manner.logit(mover, moves[place]); }) - careful;
  });
  const float excess = std::max(std::ranges::max(ratios) - most_from_a_move, 0.0F);
  for (int habit = 1; habit < habit_count; ++habit) evidence[habit] += ratios[habit - 1] - excess;
}

void HabitWatch::follow(const MultiplayerNetwork& network, const Game& game) {
  const auto keys = game.keys();
  if (keys_.size() > keys.size() || !std::ranges::equal(keys_, keys.first(keys_.size()))) *this = {};
  const std::size_t seen = std::max(keys_.size(), keys.size() - std::min(keys.size(), plies_followed));
  Position position = game.start();
  for (std::size_t ply = 0; ply < game.moves().size(); ++ply) {
    if (ply + 1 >= seen) observe(network, position, game.rules(), game.moves()[ply]);
    advance(position, game.rules(), game.moves()[ply]);
  }
  keys_.assign(keys.begin(), keys.end());
}

Habits HabitWatch::habits() const {
  Habits habits;
  for (const Army army : all_armies) {
    std::array<float, habit_count> evidence = evidence_[army];
    evidence[0] = benefit_of_doubt;
    habits[army] = static_cast<Habit>(std::ranges::max_element(evidence) - evidence.begin());
  }
  return habits;
}

}  // namespace yueqi::checkers
