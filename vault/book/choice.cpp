#include "vault/book/choice.h"

#include <algorithm>

#include "engine/xiangqi/board/move_generation.h"

namespace yueqi::vault {
namespace {

constexpr double lowest_sound_score = 0.3;
constexpr int widest_shortfall = 50;
constexpr int refuting_margin = 100;

// Ten imagined draws keep a few lucky games from counting for much.
double expected_score(const Counts& counts) {
  constexpr double imagined = 10;
  return (counts.wins + (counts.draws + imagined) / 2) / (imagined + counts.wins + counts.draws + counts.losses);
}

// Not std::pow, whose last digit differs between systems.
double fourth_power(double value) { return value * value * (value * value); }

// What the side to move can have, as far as the scores tell. A move without one may be as good as the search that
// passed it over allows, and where there was no such search the position is taken for even.
int attainable(std::span<const VaultMove> moves) {
  int rest = is_searched(moves) ? Finding::mate : 0;
  int best = Finding::unknown;
  for (const VaultMove& known : moves) {
    best = std::max<int>(best, known.finding.eval);
    if (known.finding.bounds_the_rest()) rest = std::min<int>(rest, known.finding.score);
  }
  return std::max(best, rest);
}

void keep_repertoire(std::vector<VaultMove>& moves) {
  std::erase_if(moves, [](const VaultMove& known) { return !known.is_repertoire || known.is_twin; });
  for (VaultMove& known : moves) {
    known.is_scored = true;
    known.has_twin = false;
    if (known.counts.weight == 0) known.counts.weight = known.marks.has_any(Marks::main) ? 2 : 1;
  }
}

void keep_best_scored(std::vector<VaultMove>& moves, int best) {
  // A slower mate need never arrive.
  const int least = std::abs(best) >= Finding::decisive ? best : best - widest_shortfall;
  std::erase_if(moves, [&](const VaultMove& known) { return known.finding.eval < least; });
  for (VaultMove& known : moves) known.shortfall = best - known.finding.eval;
}

}  // namespace

double merit(const Counts& counts) {
  const double score = expected_score(counts);
  return score < lowest_sound_score ? 0 : static_cast<double>(counts.frequency()) * fourth_power(2 * score);
}

bool is_searched(std::span<const VaultMove> moves) {
  return std::ranges::any_of(moves, [](const VaultMove& known) { return known.finding.bounds_the_rest(); });
}

bool is_refuted(int eval, std::span<const VaultMove> moves) { return eval < attainable(moves) - refuting_margin; }

std::vector<VaultMove> playable_moves(std::vector<VaultMove> moves) {
  if (std::ranges::any_of(moves, &VaultMove::is_scored)) return moves;
  const bool goes_by_scores = is_searched(moves);
  const int least = attainable(moves) - refuting_margin;
  std::erase_if(moves, [&](const VaultMove& known) {
    const bool has_eval = known.finding.has_eval();
    const bool is_own = known.is_repertoire || known.counts.frequency() > 0;
    return known.marks.has_any(Marks::barred) || (has_eval && known.finding.eval < least) ||
           !(is_own || (goes_by_scores && has_eval && !known.is_opponents));
  });
  const auto best = std::ranges::max_element(moves, {}, [](const VaultMove& known) { return known.finding.eval; });
  if (std::ranges::any_of(moves, &VaultMove::is_repertoire)) {
    keep_repertoire(moves);
  } else if (goes_by_scores && best != moves.end() && best->finding.has_eval()) {
    keep_best_scored(moves, best->finding.eval);
  }
  return moves;
}

double worth(const VaultMove& known) {
  if (known.shortfall) return widest_shortfall + 1 - *known.shortfall;
  return known.is_scored ? known.counts.weight : merit(known.counts);
}

std::optional<Move> choose_move(std::span<const VaultMove> moves, int variety, Random& random) {
  const auto best = std::ranges::max_element(moves, {}, worth);
  if (best == moves.end() || worth(*best) == 0) return std::nullopt;
  if (variety <= 0) return best->move;

  const double freedom = std::min(variety, 100) / 100.0;
  const double least =
      best->shortfall ? worth(*best) - freedom * widest_shortfall : worth(*best) * fourth_power(1 - freedom);
  const auto share = [&](const VaultMove& known) {
    const double own = worth(known);
    if (own == 0 || own < least) return 0.0;
    if (known.shortfall) return (own - least + 1) / (known.has_twin ? 2 : 1);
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
