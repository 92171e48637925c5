#include <doctest/doctest.h>

#include <algorithm>
#include <numeric>
#include <sstream>

#include "engine/base/files.h"
#include "engine/xiangqi/board/move_text.h"
#include "engine/xiangqi/search/evaluator.h"
#include "tests/support/corpora.h"
#include "tests/support/errors.h"
#include "tests/support/places.h"
#include "tools/train/nnue/optimiser.h"

using namespace yueqi;
using namespace yueqi::training;
using namespace yueqi::testing;

TEST_CASE("the gradient is that of the loss, in every array") {
  const Dataset dataset = small_dataset();
  const auto samples = std::span(dataset.training).first(64);
  const xiangqi::NetworkShape shape{128, 128, 2};
  Random random(2);
  FloatNetwork network(shape, random);
  const FloatNetwork::Layout& layout = network.layout();
  // The first layer is rounded, so a small step moves it only if its weights lie all over between the roundings.
  for (float& weight : network.parameters().subspan(layout.threat_weights))
    weight = (random.fraction() - 0.5) * 4 / 255;
  std::vector<std::int16_t> rounded(layout.size);
  Backpropagation pass(network, rounded.data(), {Loss::squared, false});
  const auto loss = [&] {
    std::ranges::transform(network.parameters(), rounded.begin(),
                           [](float weight) { return std::lround(weight * 255); });
    return pass.learn(samples);
  };
  const double before = loss();
  std::vector<float> gradient(pass.dense_gradient().begin(), pass.dense_gradient().end());
  gradient.resize(layout.size);
  for (int row = 0; row < xiangqi::feature_count; ++row) pass.add_feature_gradient(row, &gradient[row * shape.width]);
  for (int row = 0; row < 2 * xiangqi::threat_count; ++row) {
    std::array<float, 128> sums{};
    pass.add_threat_gradient(row, sums.data());
    std::copy_n(sums.begin(), shape.threat_width, &gradient[layout.threat_weights + row * shape.threat_width]);
  }
  for (const auto& range : {std::pair(0, layout.hidden_biases),
                            {layout.output_weights, layout.second_weights},
                            {layout.second_weights, layout.third_weights},
                            {layout.third_weights, layout.dense_end},
                            {layout.threat_weights, layout.size}}) {
    const int first = range.first;
    const int end = range.second;
    const auto weights = network.parameters().subspan(first, end - first);
    const std::vector<float> saved(weights.begin(), weights.end());
    const double length = std::inner_product(&gradient[first], &gradient[end], &gradient[first], 0.0);
    const auto loss_at = [&](double share) {
      for (int at = 0; at < end - first; ++at) weights[at] = saved[at] + share * before / length * gradient[first + at];
      return loss();
    };
    CAPTURE(first);
    CHECK((loss_at(0.02) - loss_at(-0.02)) / (0.04 * before) == doctest::Approx(1).epsilon(0.08));
    std::ranges::copy(saved, weights.begin());
  }
}

TEST_CASE("the robust loss follows the squared error near an even label, and caps a far one's pull") {
  CHECK(loss_gradient(Loss::robust, 0.5F, 0.499F) ==
        doctest::Approx(loss_gradient(Loss::squared, 0.5F, 0.499F)).scale(0).epsilon(0.01));
  CHECK(loss_gradient(Loss::robust, 0.5F, 0) < 1.1 * loss_gradient(Loss::robust, 0.5F, 0.17F));
  CHECK(loss_gradient(Loss::robust, 0.95F, 0.94F) > 2 * loss_gradient(Loss::squared, 0.95F, 0.94F));
}

TEST_CASE("a sample scores the same wherever it stands in a run") {
  const Dataset dataset = small_dataset();
  Random random(4);
  FloatNetwork network({128, 128, 2}, random);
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

TEST_CASE("a network learns, and the engine scores it as the trainer does") {
  const Dataset dataset = small_dataset();
  const auto samples = std::span(dataset.training).first(128);
  std::vector<std::uint32_t> all(samples.size() / Optimiser::run_length);
  std::iota(all.begin(), all.end(), 0);
  Random random(3);
  FloatNetwork network(xiangqi::NetworkShape{}, random);
  Adam adam(network.parameters().size());
  ThreadPool pool(2);
  Optimiser optimiser(network, adam, pool, {Loss::squared, false});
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

TEST_CASE("lambda moves the labels towards the results") {
  const auto error_with = [](double lambda) {
    std::ostringstream log;
    double error = 0;
    for (const Sample& sample : load_dataset({stored_games()}, {0, lambda}, log).training) {
      error += std::pow(sample.target - sample.half_points / 2.0, 2);
    }
    return error;
  };
  CHECK(error_with(0.7) < error_with(0));
  CHECK(error_with(1) < error_with(0.7) / 2);
}

TEST_CASE("weight decay draws a piece's placements together and keeps what they share") {
  using namespace xiangqi;
  Network network({.width = 128});
  const auto weight_of = [](Network& any, Kind kind, int point) -> std::int16_t& {
    return any.feature_weights[128 * placement_of(make_piece(Side::black, kind), square_at(point))];
  };
  for (int point = 0; point < point_count; ++point) weight_of(network, Kind::rook, point) = point % 2 == 0 ? 100 : 300;
  FloatNetwork trained(network);
  Adam adam(trained.parameters().size());
  adam.steps = 1000;  // past the warm-up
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

TEST_CASE("no label looks past a stray move, and the near target looks less far than the other") {
  const auto ply = [](const char* move, std::int16_t score) {
    return PlayedGame::Ply{*xiangqi::parse_move(move), score};
  };
  const PlayedGame game{std::string(xiangqi::start_fen),
                        2,
                        {ply("h2e2", 0), ply("h9g7", PlayedGame::Ply::stray), ply("h0g2", 0), ply("i9h9", -300)}};
  std::vector<Sample> samples;
  add_samples(game, {0, 0.9}, 300, samples);
  REQUIRE(samples.size() == 3);
  CHECK(samples[0].target == 0.5F);
  CHECK(samples[0].half_points == Sample::no_result);
  CHECK(samples[1].target == doctest::Approx(0.1 * 0.5 + 0.9 * (0.1 * sigmoid(1) + 0.9)));
  CHECK(samples[1].near_target / Sample::whole_point ==
        doctest::Approx((0.5 + (sigmoid(1) + 1) / 2) / 2).epsilon(0.001));
}

TEST_CASE("the result follows a game's last score in the labels, for whichever side moved last") {
  const auto last_target = [](int red_half_points, const std::vector<const char*>& moves) {
    PlayedGame game{std::string(xiangqi::start_fen), red_half_points, {}};
    for (const char* move : moves) game.plies.push_back({*xiangqi::parse_move(move), 300});
    std::vector<Sample> samples;
    add_samples(game, {0, 0.9}, 300, samples);
    return samples.back().target - 0.1 * sigmoid(1);
  };
  CHECK(last_target(2, {"h2e2"}) == doctest::Approx(0.9));
  CHECK(last_target(2, {"h2e2", "h9g7"}) == doctest::Approx(0));
  CHECK(last_target(1, {"h2e2", "h9g7"}) == doctest::Approx(0.45));
}
