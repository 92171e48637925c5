#include "vault/book/choice.h"

#include <algorithm>

#include "engine/xiangqi/board/move_generation.h"

namespace yueqi::vault {
namespace {

constexpr double lowest_sound_score = 0.3;

// Ten imagined draws keep a few lucky games from counting for much.
double expected_score(const Counts& counts) {
  constexpr double imagined = 10;
  return (counts.wins + (counts.draws + imagined) / 2) / (imagined + counts.wins + counts.draws + counts.losses);
}

// Not std::pow, whose last digit differs between systems.
double fourth_power(double value) { return value * value * (value * value); }

double worth(const VaultMove& known) { return known.is_scored ? known.counts.weight : merit(known.counts); }

}  // namespace

double merit(const Counts& counts) {
  const double score = expected_score(counts);
  return score < lowest_sound_score ? 0 : static_cast<double>(counts.frequency()) * fourth_power(2 * score);
}

std::optional<Move> choose_move(std::span<const VaultMove> moves, int variety, Random& random) {
  const auto best = std::ranges::max_element(moves, {}, worth);
  if (best == moves.end() || worth(*best) == 0) return std::nullopt;
  if (variety <= 0) return best->move;

  const double freedom = std::min(variety, 100) / 100.0;
  const double least = worth(*best) * fourth_power(1 - freedom);
  const auto share = [&](const VaultMove& known) {
    const double own = worth(known);
    if (own == 0 || own < least) return 0.0;
    const double played = known.is_scored ? own : static_cast<double>(known.counts.frequency());
    return ((1 - freedom) * own + freedom * played) / (known.has_twin ? 2 : 1);
  };
  double total = 0;
  for (const VaultMove& known : moves) total += share(known);
  double left = random.fraction() * total;
  for (const VaultMove& known : moves) {
    left -= share(known);
    if (left < 0) return known.move;
  }
  return best->move;
}

bool risks_repetition(xiangqi::Game game, Move move, const xiangqi::Rules& rules) {
  game.make(move);
  if (game.plies_since_occurrence() != 0) return true;
  const Side opponent = game.position().side_to_move();
  return std::ranges::any_of(legal_moves(game.position()), [&](Move reply) {
    game.make(reply);
    const bool loses = game.plies_since_occurrence() != 0 && judge(game, rules).winner == opponent;
    game.unmake();
    return loses;
  });
}

}  // namespace yueqi::vault
