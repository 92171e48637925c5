#include <doctest/doctest.h>

#include <algorithm>
#include <sstream>

#include "engine/base/files.h"
#include "engine/xiangqi/classic/phase.h"
#include "engine/xiangqi/search/searcher.h"
#include "engine/xiangqi/search/tunable_parameters.h"
#include "tests/support/corpora.h"
#include "tests/support/errors.h"
#include "tests/support/places.h"
#include "tools/train/tune/fits.h"
#include "tools/train/tune/search_tuner.h"

using namespace yueqi;
using namespace yueqi::training;
using namespace yueqi::testing;

namespace {

// Results drawn from a known model of the score.
std::vector<Sample> samples_from(const std::function<int(int, double)>& half_points) {
  Random random(1);
  std::vector<Sample> samples(20'000, small_dataset().training[0]);
  for (Sample& sample : samples) {
    sample.score = static_cast<std::int16_t>(static_cast<int>(random.below(2001)) - 1000);
    sample.half_points = half_points(sample.score, random.fraction());
  }
  return samples;
}

}  // namespace

TEST_CASE("the score scale and the chance model are recovered from results") {
  const auto wins = samples_from([](int score, double luck) { return luck < sigmoid(score / 250.0F) ? 2 : 0; });
  ScoreTally tally;
  tally.add(wins);
  CHECK(tally.fitted_scale() == doctest::Approx(250).epsilon(0.06));

  const xiangqi::WdlModel truth{300, 300, 120, 120};
  const auto games = samples_from([&](int score, double luck) {
    return luck < truth.win_chance(score, 0) ? 2 : luck < 1 - truth.win_chance(-score, 0) ? 1 : 0;
  });
  const int phase = xiangqi::phase_of(games[0].position());
  CHECK(fit_wdl(games).win_chance(400, phase) == doctest::Approx(truth.win_chance(400, 0)).epsilon(0.02));
}

TEST_CASE("the search tuner finds the value that wins, and writes the table that the engine is built from") {
  SearchTuner tuner;
  const auto table = fixture("../../engine/xiangqi/search/parameters.inc");
  CHECK(tuner.source() == read_file(table, 1 << 20));
  const int best = xiangqi::Parameters{}.razoring_margin + 150;
  Random random(1);
  for (int pair = 0; pair < 2000; ++pair) {
    const auto trial = tuner.propose(random);
    tuner.learn(trial, std::abs(trial.up.razoring_margin - best) < std::abs(trial.down.razoring_margin - best) ? 1 : -1,
                0.01);
  }
  CHECK(std::abs(tuner.parameters().razoring_margin - best) < 5);
}

TEST_CASE("time management is tuned only on a clock") {
  Random random(1);
  for (const bool has_clock : {false, true}) {
    const auto trial = SearchTuner(has_clock).propose(random);
    CHECK((trial.up.time_moves_expected != trial.down.time_moves_expected) == has_clock);
  }
}

TEST_CASE("the search gives a legal move with every parameter at either end of its range") {
  const xiangqi::Game game;
  const auto moves = legal_moves(game.position());
  Limits limits;
  limits.nodes = 2000;
  xiangqi::Searcher searcher(1, xiangqi::embedded_network());
  Random random(1);
  for (int trial = 0; trial < 20; ++trial) {
    for (const auto& tunable : xiangqi::tunable_parameters)
      searcher.parameters().*tunable.member = random.below(2) == 0 ? tunable.least() : tunable.most();
    const xiangqi::Move move = searcher.search(game, moves, {}, limits, SearchControl()).lines[0].move;
    CHECK(std::ranges::count(moves, move) == 1);
  }
}

TEST_CASE("paired self-play keeps both games of each start") {
  const ScratchFolder folder;
  SelfPlayOptions options{path_text(folder / "games.yqsp"), 2, 60};
  options.rival = "classic";
  REQUIRE(run_selfplay(options));
  options.games = 4;
  REQUIRE(run_search_tuning(options, path_text(folder / "table"), 0.01));
  const auto games = games_in(folder / "games.yqsp");
  REQUIRE(games.size() == 4);
  CHECK(games[0].fen == games[1].fen);
  CHECK(games[0].plies != games[1].plies);
  CHECK(games[2].fen == games[3].fen);
  CHECK(contains(read_file(folder / "table", 1 << 20), "YUEQI_PARAMETER(razoring_margin, "));
}

TEST_CASE("tuning moves the weights towards the data") {
  Dataset dataset = small_dataset();
  for (Sample& sample : dataset.training) sample.target = 1;
  std::ostringstream log;
  const auto weights = tune_weights(dataset, 3, log);
  constexpr int tempo = xiangqi::term::tempo.first;
  CHECK(weights[tempo].middle > xiangqi::classic_weights[tempo].middle);
  CHECK(std::ranges::count(weights_source(weights), '{') == xiangqi::weight_count + 1);
}
