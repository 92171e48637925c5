#include "engine/checkers/search/searcher.h"

#include <algorithm>
#include <cmath>

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/checkers/rules/move_text.h"
#include "engine/checkers/rules/outcome.h"
#include "engine/checkers/search/deepening.h"
#include "engine/checkers/search/multiplayer_search.h"
#include "engine/checkers/search/stakes.h"

namespace yueqi::checkers {
namespace {

// Self-play seldom has one army this many rows ahead, so the network's opinion there is a guess.
constexpr int lopsided_progress = 30;
constexpr int plain_finish = 3;  // in moves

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
  for (const Candidate& candidate : candidates) {
    if (game.occurrences_after(candidate.move) < 2) fresh.push_back(candidate);
  }
  return fresh.empty() ? candidates : fresh;
}

Forecast forecast_of(const Position& position, const Rules& rules, const Style& style) {
  return Forecaster(style.classic, style.multiplayer_network.get(), position, rules).forecast(position);
}

Prospects prospects_of(const Position& position, const Rules& rules, const Style& style, const Forecast& forecast) {
  Parameters parameters = style.parameters;
  // The two-army network errs about half as much.
  if (features::describe(position, rules)) parameters.spread = (parameters.spread + 1) / 2;
  return Stakes(position, rules, parameters).weigh(position, forecast, judge_goals(position, rules));
}

// Gives chances to the lines of alpha-beta and of the race solver, which know only leads and plans.
Report with_chances(Report report, const Game& game, const Style& style) {
  const Position& position = game.position();
  const Army mover = position.mover();
  if (position.seat_count() == 1) return report;
  for (Line& line : report.lines) {
    if (!line.chances.empty()) continue;
    Forecast forecast = forecast_of(position, game.rules(), style);
    if (position.seat_count() == 2) {
      // With equal ways to go, the mover leads by half a move.
      const float gap = static_cast<float>(line.score.value) / one_move - 0.5F;
      const float nearer = std::min(forecast[mover], forecast[position.after(mover)]);
      forecast[mover] = nearer + std::max(-gap, 0.0F);
      forecast[position.after(mover)] = nearer + std::max(gap, 0.0F);
    } else {
      // The other armies' searches see this one by its forecast. Were it seen here by the length of the solver's plan,
      // the chances would jump at each of its turns. So only a short plan, which they see too, takes its place.
      const int shortest = report.lines[0].selective_depth;
      if (shortest <= plain_finish) forecast[mover] = static_cast<float>(shortest);
      forecast[mover] += static_cast<float>(line.selective_depth - shortest);
    }
    Prospects prospects = prospects_of(position, game.rules(), style, forecast);
    if (position.seat_count() > 2 && line.score.mate_plies) {
      Game end = game;
      end.make(parse_legal_move(position, game.rules(), line.moves.front()));
      for (const Army army : position.seats()) prospects.chances[army] = is_among(army, judge(end).winners()) ? 1 : 0;
    } else if (position.seat_count() > 2) {
      line.score.value = static_cast<int>(std::lround(one_move * prospects.leads[mover]));
    }
    set_chances(line, position, prospects.chances);
  }
  return report;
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

bool Style::has_network_for(const Position& position, const Rules& rules) const {
  return network_for(position, rules) != nullptr ||
         (multiplayer_network && multiplayer_features::describe(position, rules));
}

void Style::load_network(const std::string& file) {
  parse_file(to_path(file), Network::size_limit, [&](std::string_view bytes) {
    if (bytes.starts_with(MultiplayerNetwork::magic)) {
      multiplayer_network = MultiplayerNetwork::parse(bytes);
    } else {
      network = Network::parse(bytes);
    }
  });
}

int Style::evaluate(const Position& position, const Rules& rules) const {
  if (!has_network_for(position, rules)) return classic.evaluate(position, rules, position.mover());
  if (network_for(position, rules) != nullptr) return network->evaluate(position, rules);
  const Prospects prospects = prospects_of(position, rules, *this, forecast_of(position, rules, *this));
  return static_cast<int>(std::lround(one_move * prospects.leads[position.mover()]));
}

void Searcher::forget() {
  table_.clear(*pool_);
  racer_.forget();
  watch_ = {};
}

Report Searcher::search(const Game& game, const Limits& limits, const SearchControl& control,
                        const Reporter& reporter) {
  const Position& position = game.position();
  const std::vector<Candidate> allowed = allowed_moves(game, limits);
  if (allowed.empty() || judge_goals(position, game.rules()).is_over()) return {};

  const Level level(style_.level);
  const Reporter relay = [&](const Report& report) { reporter(with_chances(report, game, style_)); };
  Task task{game,
            allowed,
            level.restrict(limits),
            TimeBudget(limits, moves_expected(position)),
            control,
            reporter ? relay : reporter,
            style_.classic,
            style_.network_for(position, game.rules()),
            style_.parameters,
            table_,
            multiplayer_features::describe(position, game.rules()) ? style_.multiplayer_network.get() : nullptr,
            hash_megabytes_ << 20};
  // Only the game tree can prove a win against another army.
  if (level.races(position, style_.parameters) && (!limits.mate || position.seat_count() == 1)) {
    task.candidates = without_repetitions(allowed, game);
    if (const auto report = racer_.search(task)) return with_chances(*report, game, style_);
    task.candidates = allowed;
  }
  level.cloud(task.candidates, game, style_.seed);
  if (position.seat_count() == 2) return with_chances(search_tree(task, *pool_), game, style_);
  if (style_.notices_habits && limits.is_bounded() && task.multiplayer_network != nullptr) {
    watch_.follow(*task.multiplayer_network, game);
    task.habits = watch_.habits();
    task.habits[position.mover()] = Habit::careful;
  }
  return search_multiplayer(task, *pool_);
}

}  // namespace yueqi::checkers
