#include "protocol/games/checkers_player.h"

#include <utility>

#include "engine/base/error.h"
#include "engine/checkers/rules/sides.h"
#include "protocol/games/checkers_referee.h"

namespace yueqi::checkers {

namespace {

Style style_of(const Settings& settings) {
  Style style{.level = settings.skill_level, .seed = settings.seed_in_use(), .notices_habits = !settings.is_impartial};
  if (!settings.use_network) return style;
  style.network = Network::embedded();
  style.multiplayer_network = MultiplayerNetwork::embedded();
  if (!settings.network_file.empty()) style.load_network(settings.network_file);
  return style;
}

void add_classic_terms(Evaluation& evaluation, const Classic& classic, const Game& game) {
  const Position& position = game.position();
  for (const Term& term : terms::all) evaluation.terms.push_back({term.name, {}});
  for (const Army army : position.seats()) {
    const Survey survey = survey_of(position, game.rules(), army);
    evaluation.seats.push_back(formatted("Army {}", number_of(army)));
    for (std::size_t row = 0; row < terms::all.size(); ++row) {
      const Term& term = terms::all[row];
      int sum = term.first == terms::cells.first ? classic.absent_worth(position, army) : 0;
      classic.for_each_weight(position, army, survey, [&](int weight, int count) {
        if (weight >= term.first && weight < term.first + term.size) sum += classic.weights()[weight] * count;
      });
      evaluation.terms[row].by_seat.push_back(sum);
    }
    evaluation.totals.push_back(classic.worth(position, army, survey));
  }
}

const Game& remaining_game(const Referee& referee) {
  return dynamic_cast<const CheckersReferee&>(referee).remaining_game();
}

// Gives a search of the remaining game the passes and the chances of those who have resigned.
Report with_resigners(Report report, const Position& position) {
  for (Line& line : report.lines) {
    std::vector<std::string> moves;
    Army army = position.mover();
    for (const std::string& move : line.moves) {
      for (; position.has_resigned(army); army = position.after(army)) moves.emplace_back("pass");
      moves.push_back(move);
      army = position.after(army);
    }
    line.moves = std::move(moves);
    for (const Army seated : position.seats()) {
      if (position.has_resigned(seated) && !line.chances.empty())
        line.chances.insert(line.chances.begin() + position.seat_of(seated), 0);
    }
    if (position.has_resigned(position.mover())) {
      line.score = {};
      line.wdl = Wdl{.loss = 1000};
    }
  }
  return report;
}

}  // namespace

CheckersPlayer::CheckersPlayer(const Settings& settings)
    : settings_(settings), searcher_(settings.hash_megabytes, style_of(settings)) {
  searcher_.set_threads(settings.threads);
}

void CheckersPlayer::configure(const Settings& settings) {
  const Settings before = std::exchange(settings_, settings);
  searcher_.set_style(style_of(settings));
  if (settings.hash_megabytes != before.hash_megabytes) searcher_.set_hash(settings.hash_megabytes);
  if (settings.threads != before.threads) searcher_.set_threads(settings.threads);
  if (settings != before) searcher_.forget();
}

void CheckersPlayer::new_game() {
  Style style = searcher_.style();
  style.seed = settings_.seed_in_use();
  searcher_.set_style(style);
  searcher_.forget();
}

Report CheckersPlayer::search(const Referee& position, const Limits& limits, SearchControl& control,
                              const Reporter& reporter) {
  const Game& game = game_of(position);
  if (game.position().resigners().empty()) return searcher_.search(game, limits, control, reporter);
  if (goals_end_play(game.position(), game.rules())) return {};
  const Reporter relay = [&](const Report& report) { reporter(with_resigners(report, game.position())); };
  return with_resigners(searcher_.search(remaining_game(position), limits, control, reporter ? relay : reporter),
                        game.position());
}

int CheckersPlayer::evaluate(const Referee& position) const {
  const Game& game = remaining_game(position);
  return searcher_.style().evaluate(game.position(), game.rules());
}

Evaluation CheckersPlayer::explain(const Referee& position) const {
  const Game& game = remaining_game(position);
  const Style& style = searcher_.style();
  const Army mover = game.position().mover();
  Evaluation evaluation{.seat_to_move = game.position().seat_of(mover),
                        .classic = style.classic.evaluate(game.position(), game.rules(), mover)};
  add_classic_terms(evaluation, style.classic, game);
  if (style.has_network_for(game.position(), game.rules())) {
    evaluation.network = style.evaluate(game.position(), game.rules());
  }
  return evaluation;
}

}  // namespace yueqi::checkers
