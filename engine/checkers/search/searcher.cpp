#include "engine/checkers/search/searcher.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/checkers/rules/move_text.h"
#include "engine/checkers/rules/outcome.h"
#include "engine/checkers/search/deepening.h"
#include "engine/checkers/search/playouts.h"

namespace yueqi::checkers {
namespace {

// Self-play seldom has one army this many rows ahead, so the network's opinion there is a guess.
constexpr int lopsided_progress = 30;

std::vector<Move> legal_among(const Game& game, const std::vector<std::string>& texts) {
  std::vector<Move> moves;
  for (const std::string& text : texts) {
    try {
      moves.push_back(parse_legal_move(game.position(), game.rules(), text));
    } catch (const Error&) {
      continue;
    }
  }
  return moves;
}

std::vector<Candidate> allowed_moves(const Game& game, const Limits& limits) {
  const std::vector<Move> wanted = legal_among(game, limits.search_moves);
  const std::vector<Move> banned = legal_among(game, limits.banned_moves);
  std::vector<Candidate> candidates;
  for (const Move move : legal_moves(game.position(), game.rules())) {
    if ((wanted.empty() || std::ranges::count(wanted, move) > 0) && std::ranges::count(banned, move) == 0) {
      candidates.push_back({move});
    }
  }
  return candidates;
}

// The race solver knows nothing of the past, so it is not offered a move that would draw.
std::vector<Candidate> without_repetitions(const std::vector<Candidate>& candidates, const Game& game) {
  std::vector<Candidate> fresh;
  Position position = game.position();
  for (const Candidate& candidate : candidates) {
    position.make(candidate.move);
    if (game.occurrences(position.key()) < 2) fresh.push_back(candidate);
    position.unmake(candidate.move);
  }
  return fresh.empty() ? candidates : fresh;
}

// Among many armies a gain that is put off is seldom there a round later, and armies that all wait jam the centre.
void favour_present_gains(std::vector<Candidate>& candidates, const Position& position, const Classic& classic) {
  if (position.seat_count() < 4) return;
  for (Candidate& candidate : candidates) {
    candidate.bias += classic.move_worth(position.mover(), candidate.move) * position.seat_count() / 10;
  }
}

int moves_expected(const Position& position) {
  const int rows_left =
      6 * static_cast<int>(position.men(position.mover()).size()) - position.progress(position.mover());
  // An army alone does its thinking at the start, and then follows its plan.
  return position.seat_count() == 1 ? 6 : 6 + std::max(rows_left, 0) / 5;
}

}  // namespace

const Network* Style::network_for(const Position& position, const Rules& rules) const {
  if (!features::describe(position, rules)) return nullptr;
  const int lead = position.progress(position.mover()) - position.progress(opposite(position.mover()));
  return std::abs(lead) < lopsided_progress ? network.get() : nullptr;
}

int Style::evaluate(const Position& position, const Rules& rules) const {
  const Network* const chosen = network_for(position, rules);
  return chosen != nullptr ? chosen->evaluate(position, rules) : classic.evaluate(position, rules, position.mover());
}

void Searcher::forget() {
  table_.clear();
  racer_.forget();
}

Report Searcher::search(const Game& game, const Limits& limits, const SearchControl& control,
                        const Reporter& reporter) {
  const Position& position = game.position();
  const std::vector<Candidate> allowed = allowed_moves(game, limits);
  if (allowed.empty() || judge_goals(position, game.rules()).is_over()) return {};

  const Level level(style_.level);
  Task task{game,
            allowed,
            level.restrict(limits),
            TimeBudget(limits, moves_expected(position)),
            control,
            reporter,
            style_.classic,
            style_.network_for(position, game.rules()),
            style_.parameters,
            table_};
  // Only the game tree can prove a win against another army.
  if (level.races(position) && (!limits.mate || position.seat_count() == 1)) {
    task.candidates = without_repetitions(allowed, game);
    if (const auto report = racer_.search(task)) return *report;
    task.candidates = allowed;
  }
  level.cloud(task.candidates, game, style_.seed);
  if (suits_playouts(task)) return search_by_playouts(task, *pool_);
  favour_present_gains(task.candidates, position, style_.classic);
  return search_tree(task, *pool_);
}

}  // namespace yueqi::checkers
