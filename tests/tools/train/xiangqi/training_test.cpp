#include <doctest/doctest.h>

#include <algorithm>
#include <numeric>
#include <sstream>

#include "engine/base/files.h"
#include "engine/base/format.h"
#include "engine/xiangqi/board/fen.h"
#include "engine/xiangqi/classic/phase.h"
#include "engine/xiangqi/search/evaluator.h"
#include "tests/support/corpora.h"
#include "tests/support/errors.h"
#include "tests/support/places.h"
#include "tools/train/xiangqi/checkpoint.h"
#include "tools/train/xiangqi/float_network.h"
#include "tools/train/xiangqi/game_player.h"
#include "tools/train/xiangqi/generation.h"
#include "tools/train/xiangqi/optimiser.h"
#include "tools/train/xiangqi/search_tuner.h"
#include "tools/train/xiangqi/shard.h"
#include "tools/train/xiangqi/starts.h"
#include "tools/train/xiangqi/tunable_parameters.h"
#include "tools/train/xiangqi/tuner.h"
#include "tools/train/xiangqi/wdl_fit.h"

using namespace yueqi;
using namespace yueqi::training;
using namespace yueqi::testing;

namespace {

std::vector<PlayedGame> games_in(const std::filesystem::path& shard) {
  std::vector<PlayedGame> games;
  read_shard(shard, [&](const PlayedGame& game) { games.push_back(game); });
  return games;
}

Dataset small_dataset() {
  std::ostringstream log;
  return load_dataset({stored_games()}, {}, log);
}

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

TEST_CASE("self-play is seeded, and goes on after a kill as if there had been none") {
  const ScratchFolder folder;
  SelfPlayOptions options{path_text(folder / "whole.yqsp"), 4, 30};
  run_selfplay(options);
  const std::string whole = read_file(folder / "whole.yqsp", largest_shard);
  CHECK(games_in(folder / "whole.yqsp").size() == 4);

  write_file_atomically(folder / "cut.yqsp", whole.substr(0, whole.size() - 7));
  const std::string error = error_of([&] { games_in(folder / "cut.yqsp"); });
  CHECK(contains(error, "cut.yqsp: game 4: truncated"));
  options.shard = path_text(folder / "cut.yqsp");
  run_selfplay(options);
  CHECK(read_file(folder / "cut.yqsp", largest_shard) == whole);

  std::string damaged = whole;
  damaged[40] ^= 1;
  write_file_atomically(folder / "damaged.yqsp", damaged);
  CHECK(contains(error_of([&] { games_in(folder / "damaged.yqsp"); }), "game 1: damaged"));
}

TEST_CASE("a shard of format 1 still opens") { CHECK(games_in(fixture("formats/selfplay-1.yqsp")).size() == 100); }

TEST_CASE("opening files are read as people save them, and a bad line is named") {
  const ScratchFolder folder;
  const auto error_with = [&](const std::string& text) {
    write_file_atomically(folder / "lines", text);
    return error_of([&] { Starts::load(path_text(folder / "lines")); });
  };
  CHECK(error_with("\xEF\xBB\xBF" + std::string(xiangqi::start_fen) + " moves h2e2\r\n\r\n1-0\tH2-E2 h9g7\r\n") ==
        "no error");
  CHECK(contains(error_with("h2e2\nh2e2 h2e2\n"), "line 2: h2e2 is illegal"));
  CHECK(error_with("h2e2\rb2e2\r") == "no error");
  CHECK(contains(error_with(""), "holds no opening"));
}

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

TEST_CASE("the gradient is the slope of the loss, in every array") {
  const Dataset dataset = small_dataset();
  const auto samples = std::span(dataset.training).first(64);
  for (const xiangqi::NetworkShape& shape : {xiangqi::NetworkShape{64, 2, true}, {128, 2, true, true, 128}}) {
    Random random(2);
    FloatNetwork network(shape, random);
    const FloatNetwork::Layout& layout = network.layout();
    // The first layer is rounded, so a small step moves it only if its weights lie all over between the roundings.
    for (float& weight : network.parameters().subspan(layout.threat_weights))
      weight = (random.fraction() - 0.5) * 4 / 255;
    std::vector<std::int16_t> rounded(layout.size);
    Backpropagation pass(network, rounded.data());
    const auto loss = [&] {
      std::ranges::transform(network.parameters(), rounded.begin(),
                             [](float weight) { return std::lround(weight * 255); });
      return pass.learn(samples);
    };
    const double before = loss();
    std::vector<float> gradient(pass.dense_gradient().begin(), pass.dense_gradient().end());
    gradient.resize(layout.size + 32);
    for (int row = 0; row < xiangqi::feature_count; ++row) pass.add_feature_gradient(row, &gradient[row * shape.width]);
    for (int row = 0; row < 2 * shape.threat_features(); ++row) {
      std::array<float, 128> sums{};
      pass.add_threat_gradient(row, sums.data());
      std::copy_n(sums.begin(), shape.threat_units(), &gradient[layout.threat_weights + row * shape.threat_units()]);
    }
    for (const auto& range : {std::pair(0, layout.hidden_biases),
                              {layout.output_weights, layout.second_weights},
                              {layout.second_weights, layout.third_weights},
                              {layout.third_weights, layout.dense_end},
                              {layout.threat_weights, layout.size}}) {
      const int first = range.first;
      const int end = range.second;
      if (first == end) continue;
      const auto weights = network.parameters().subspan(first, end - first);
      const std::vector<float> saved(weights.begin(), weights.end());
      const double length = std::inner_product(&gradient[first], &gradient[end], &gradient[first], 0.0);
      const auto loss_at = [&](double share) {
        for (int at = 0; at < end - first; ++at)
          weights[at] = saved[at] + share * before / length * gradient[first + at];
        return loss();
      };
      CAPTURE(first);
      CHECK((loss_at(0.02) - loss_at(-0.02)) / (0.04 * before) == doctest::Approx(1).epsilon(0.08));
      std::ranges::copy(saved, weights.begin());
    }
  }
}

TEST_CASE("the robust loss follows the squared error near an even label, and caps a far one's pull") {
  CHECK(slope_of(Loss::robust, 0.5F, 0.499F) ==
        doctest::Approx(slope_of(Loss::squared, 0.5F, 0.499F)).scale(0).epsilon(0.01));
  CHECK(slope_of(Loss::robust, 0.5F, 0) < 1.1 * slope_of(Loss::robust, 0.5F, 0.35F));
  CHECK(slope_of(Loss::robust, 0.95F, 0.94F) > 2 * slope_of(Loss::squared, 0.95F, 0.94F));
}

TEST_CASE("a sample scores the same wherever it stands in a run") {
  const Dataset dataset = small_dataset();
  Random random(4);
  FloatNetwork network({128, 2, true, true, 128}, random);
  for (float& weight : network.parameters().subspan(network.layout().threat_weights))
    weight = (random.fraction() - 0.5) / 16;
  Adam adam(network.parameters().size());
  ThreadPool pool(1);
  Optimiser optimiser(network, adam, pool);
  const auto samples = std::span(dataset.training).first(400);
  const std::vector<float> together = optimiser.logits(samples);
  for (std::size_t at = 0; at < samples.size(); ++at)
    CHECK(std::abs(optimiser.logits(samples.subspan(at, 1))[0] - together[at]) < 1e-3);
}

TEST_CASE("a corpus gives every position once, however many windows and threads read it") {
  const ScratchFolder folder;
  const auto games = games_in(fixture("formats/selfplay-1.yqsp"));
  for (const char* name : {"a.yqsp", "b.yqsp", "c.yqsp"})
    std::filesystem::copy_file(fixture("formats/selfplay-1.yqsp"), folder / name);
  std::ostringstream log;
  ThreadPool pool(2);
  const Corpus corpus({path_text(folder.path())}, {}, pool, log);
  const auto sum_of = [](const std::vector<Sample>& samples) {
    return std::accumulate(samples.begin(), samples.end(), std::uint64_t{0},
                           [](std::uint64_t sum, const Sample& sample) { return sum + sample.position().key(); });
  };
  const auto windows = corpus.windows(5, corpus.size() / 3);
  CHECK(windows.size() == 3);
  std::uint64_t sum = 0;
  std::vector<Sample> samples;
  for (const Corpus::Window& window : windows) {
    corpus.read(window, samples);
    sum += sum_of(samples);
  }
  CHECK(sum == 3 * sum_of(small_dataset().training));

  std::filesystem::remove(folder / "b.yqsp");
  ShardWriter(folder / "b.yqsp").append(games[0]);
  CHECK(contains(error_of([&] { corpus.read(corpus.windows(1, corpus.size())[0], samples); }), "b.yqsp changed"));
}

TEST_CASE("a layered network learns, and the engine scores it as the trainer does") {
  const Dataset dataset = small_dataset();
  const auto samples = std::span(dataset.training).first(128);
  std::vector<std::uint32_t> all(samples.size() / Optimiser::run_length);
  std::iota(all.begin(), all.end(), 0);
  Random random(3);
  FloatNetwork network({256, 4, true, true, 128}, random);
  Adam adam(network.parameters().size());
  ThreadPool pool(2);
  Optimiser optimiser(network, adam, pool);
  const double before = optimiser.find_gradient(samples, all);
  for (int step = 0; step < 12; ++step) {
    // The warm-up makes this a small rate.
    optimiser.step(0.04F, 0.05F);
    optimiser.find_gradient(samples, all);
  }
  CHECK(optimiser.find_gradient(samples, all) < before / 2);

  network.round_later_layers();
  const auto quantised = std::make_shared<xiangqi::Network>(network.quantised());
  CHECK(to_bytes(FloatNetwork(*quantised).quantised()) == to_bytes(*quantised));
  const std::vector<float> logits = optimiser.logits(samples);
  for (std::size_t at = 0; at < samples.size(); ++at)
    CHECK(std::abs(evaluate(samples[at].position(), quantised) - 300 * logits[at]) < 8);
}

TEST_CASE("a checkpoint restores its own run and refuses another") {
  const ScratchFolder folder;
  std::vector<float> parameters{1, 2, 3};
  std::vector<float> gradient{1, -1, 0};
  Adam adam(3);
  adam.step(parameters, gradient, 0.1F);
  for (const RunProgress progress : {RunProgress{2, 0}, {2, 5}}) {
    save_checkpoint(folder / "state", {7, false}, progress, parameters, adam);
    const Checkpoint checkpoint(folder / "state");
    std::vector<float> loaded(3);
    Adam loaded_adam(3);
    CHECK(checkpoint.restore({7, false}, loaded, loaded_adam) == progress);
    CHECK(loaded == parameters);
    CHECK(loaded_adam.variance == adam.variance);
    CHECK(contains(error_of([&] { checkpoint.restore({8, false}, loaded, loaded_adam); }), "other data or options"));
  }
}

// Release 0.3.0 wrote them, when it was stopped in `train selfplay-1.yqsp --width 64 --epochs 2`; for format 1 with
// `--no-relations --lookahead 0`.
TEST_CASE("checkpoints of formats 1 and 2 resume") {
  for (const int version : {1, 2}) {
    const ScratchFolder folder;
    TrainOptions options{{stored_games()}, path_text(folder / "net"), {64}};
    options.epochs = 2;
    std::filesystem::copy_file(fixture(formatted("formats/training-{}.checkpoint", version)),
                               folder / "net.checkpoint");
    std::ostringstream log;
    REQUIRE(run_training(options, log));
    CHECK(contains(log.str(), "resuming after epoch 1"));
    CHECK(xiangqi::load_network(options.output)->shape.sees_threats == (version == 2));
  }
}

TEST_CASE("lookahead moves the labels towards the results") {
  const auto error_with = [](double lookahead) {
    std::ostringstream log;
    double error = 0;
    for (const Sample& sample : load_dataset({stored_games()}, {0, lookahead}, log).training) {
      error += std::pow(sample.target - sample.half_points / 2.0, 2);
    }
    return error;
  };
  CHECK(error_with(0.7) < error_with(0));
  CHECK(error_with(1) < error_with(0.7) / 2);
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

TEST_CASE("weight decay draws a piece's placements together and keeps what they share") {
  using namespace xiangqi;
  Network network({.width = 64});
  const auto weight_of = [](Network& any, Kind kind, int point) -> std::int16_t& {
    return any.feature_weights[64 * placement_of(make_piece(Side::black, kind), square_at(point))];
  };
  for (int point = 0; point < point_count; ++point) weight_of(network, Kind::rook, point) = point % 2 == 0 ? 100 : 300;
  FloatNetwork trained(network);
  Adam adam(trained.parameters().size());
  ThreadPool pool(1);
  Optimiser optimiser(trained, adam, pool);
  optimiser.find_gradient({}, {});
  optimiser.step(0.1F, 2);
  network = trained.quantised();
  CHECK(weight_of(network, Kind::rook, 0) == 147);
  CHECK(weight_of(network, Kind::rook, point_count - 1) == 245);
  CHECK(weight_of(network, Kind::cannon, 0) == 0);
  CHECK(weight_of(network, Kind::knight, point_count - 1) == 0);
}

TEST_CASE("time management is tuned only on a clock") {
  Random random(1);
  for (const bool has_clock : {false, true}) {
    const auto trial = SearchTuner(has_clock).propose(random);
    CHECK((trial.up.time_moves_expected != trial.down.time_moves_expected) == has_clock);
  }
}

TEST_CASE("a clock takes the place of the node limit in self-play") {
  const ScratchFolder folder;
  SelfPlayOptions options{path_text(folder / "games.yqsp"), 2, 60};
  CHECK(Pace::strict(options).limits.nodes == 60);
  CHECK(Pace::loose(options).limits.soft_nodes == 60);
  options.clock = match::TimeControl{Milliseconds(5), Milliseconds(0)};
  CHECK_FALSE(Pace::strict(options).limits.is_bounded());
  CHECK_FALSE(Pace::loose(options).limits.is_bounded());
  options.changes = {"time_moves_expected=0"};
  REQUIRE(run_selfplay(options));
  CHECK(games_in(folder / "games.yqsp").size() == 2);
}

TEST_CASE("the search gives a legal move with every parameter at either end of its range") {
  const xiangqi::Game game;
  const auto moves = legal_moves(game.position());
  Limits limits;
  limits.nodes = 2000;
  xiangqi::Searcher searcher(1, xiangqi::embedded_network());
  Random random(1);
  for (int trial = 0; trial < 20; ++trial) {
    for (const TunableParameter& tunable : tunable_parameters)
      searcher.parameters().*tunable.member = random.below(2) == 0 ? tunable.least() : tunable.most();
    const xiangqi::Move move = searcher.search(game, moves, {}, limits, SearchControl()).lines[0].move;
    CHECK(std::ranges::count(moves, move) == 1);
  }
}

TEST_CASE("a search parameter is varied by name, within its range") {
  const auto vary = [](const std::string& change) { return varied_parameters({&change, 1}); };
  CHECK(vary("razoring_margin=7").razoring_margin == 7);
  CHECK(contains(error_of([&] { vary("aspiration_window=0"); }), "from 2 to"));
  CHECK(contains(error_of([&] { vary("depth=3"); }), "not NAME=VALUE"));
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

TEST_CASE("a generation plays, trains and keeps the winner, and resumes at the step it reached") {
  const ScratchFolder folder;
  std::filesystem::copy_file(fixture("formats/selfplay-1.yqsp"), folder / "earlier.yqsp");
  GenerationOptions options{path_text(folder.path()), {"", 2, 30}, {}, path_text(program("yueqi")), 2, 100};
  options.training.shape.width = 64;
  options.training.epochs = 2;
  std::ostringstream log;
  REQUIRE(run_generation(options, log));
  CHECK(contains(log.str(), "held-out loss"));
  const bool new_won = contains(read_file(folder / "generation-1.txt", 9999), "is the new network");
  CHECK(read_file(folder / "best.yqnn", 1 << 24) ==
        read_file(folder / (new_won ? "generation-1-new.yqnn" : "generation-1-old.yqnn"), 1 << 24));

  std::filesystem::remove(folder / "generation-1.txt");
  std::ostringstream again;
  REQUIRE(run_generation(options, again));
  CHECK(again.str().starts_with("generation 1: match"));

  options.generations = 2;
  options.recent = 2;
  options.match_nodes = 20;
  options.selfplay.games = 0;
  options.training.epochs = 1;
  std::filesystem::copy_file(fixture("formats/selfplay-1.yqsp"), folder / "generation-3-elsewhere.yqsp");
  std::ostringstream later;
  REQUIRE(run_generation(options, later));
  const std::string third = later.str().substr(later.str().find("generation 3: training"));
  CHECK(contains(third, "generation-3-elsewhere.yqsp"));
  CHECK_FALSE(contains(third, "earlier.yqsp"));
  CHECK(contains(third, "Core-hours    Elo\n         1"));
  CHECK(contains(third, "\n         3"));
}
