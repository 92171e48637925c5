#include <doctest/doctest.h>

#include <sstream>

#include "engine/base/files.h"
#include "engine/base/random.h"
#include "engine/xiangqi/board/fen.h"
#include "engine/xiangqi/board/setup.h"
#include "tests/support/corpora.h"
#include "tests/support/errors.h"
#include "tests/support/places.h"
#include "tests/support/random_games.h"
#include "tools/train/xiangqi/generation.h"

using namespace yueqi;
using namespace yueqi::training;
using namespace yueqi::testing;

namespace {

// For the embedded network, once it takes a cannon to be worth so many points more.
LabelShift shift_for(int cannon_error, double weight = 1, int threads = 1) {
  using namespace xiangqi;
  auto network = std::make_shared<Network>(*embedded_network());
  for (int point = 0; point < point_count; ++point) {
    network->linear_weights[placement_of(make_piece(Side::red, Kind::cannon), square_at(point))] +=
        cannon_error * Network::linear_scale;
  }
  ThreadPool pool(threads);
  std::ostringstream log;
  return fit_shift({{stored_games()}, weight}, network, pool, log);
}

float shifted(const LabelShift& shift, const char* fen, float target = 0.5F) {
  const xiangqi::Position position = xiangqi::parse_fen(fen).position;
  Sample sample{{}, target, 0, Sample::no_result, position.side_to_move()};
  std::ranges::copy(position.squares(), sample.squares.begin());
  shift.apply({&sample, 1});
  return sample.target;
}

// With no weight yet, and blind to the network's units.
LabelShift blank_shift() { return {ShiftWeights(ShiftInputs::weight_count), 0, xiangqi::embedded_network()}; }

constexpr const char* cannon_ahead = "rnbakabnr/9/1c7/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w";

}  // namespace

TEST_CASE("deep games shift the labels against an error of the network") {
  const char* cannon_for_knight = "rnbakabnr/9/1c7/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/R1BAKABNR w";
  const LabelShift for_too_much = shift_for(300);
  const LabelShift for_too_little = shift_for(-300);
  CHECK(shifted(for_too_much, cannon_for_knight) < 0.5F);
  CHECK(shifted(for_too_little, cannon_for_knight) > 0.5F);

  const float change = shifted(for_too_much, cannon_for_knight) - 0.5F;
  CHECK((shifted(shift_for(300, 2, 2), cannon_for_knight) - 0.5F) / change == doctest::Approx(2).epsilon(0.02));
  CHECK(shift_for(300, 2).fingerprint != for_too_much.fingerprint);
}

TEST_CASE("a shift is the same for either colour and wing, and spares bare endings and certain labels") {
  Random random(1);
  LabelShift shift = blank_shift();
  for (float& weight : shift.weights) weight = static_cast<float>(random.fraction() - 0.5) / 10;
  const float target = shifted(shift, cannon_ahead);
  REQUIRE(std::abs(target - 0.5F) > 0.001F);
  // The network itself scores the wings a little differently.
  CHECK(shifted(shift, "rnbakabnr/9/7c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w") ==
        doctest::Approx(target).epsilon(0.001));
  CHECK(shifted(shift, "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C7/9/RNBAKABNR b") == doctest::Approx(target));
  CHECK(shifted(shift, "3aka3/9/9/4P4/9/9/9/9/9/3K5 w") == 0.5F);
  CHECK(shifted(shift, cannon_ahead, 0) == 0);
  CHECK(shifted(shift, cannon_ahead, 1) == 1);
  CHECK(shifted({}, cannon_ahead, 0.3F) == 0.3F);
}

TEST_CASE("a shift is the same for the mirror image of any position, and with the colours exchanged") {
  using namespace xiangqi;
  Random random(2);
  ShiftWeights weights(ShiftInputs::weight_count);
  for (float& weight : weights) weight = static_cast<float>(random.fraction() - 0.5);
  visit_random_games(2, 10, 81, [&](const Game& game) {
    const Position& position = game.position();
    const auto shift = doctest::Approx(ShiftInputs(position, 0.4F).weighed(weights)).epsilon(0.001);
    REQUIRE(ShiftInputs(mirrored(position), 0.4F).weighed(weights) == shift);
    REQUIRE(-ShiftInputs(flipped(position), -0.4F).weighed(weights) == shift);
  });
}

TEST_CASE("a shift can value two attackers together beyond each alone") {
  const auto inputs = [](const char* fen) { return ShiftInputs(xiangqi::parse_fen(fen).position, 0); };
  // The pawns attack nothing, and only their files differ.
  const std::array boards{inputs("3k5/9/9/P8/1P7/9/9/9/9/4K2NN w"), inputs("3k5/9/9/8P/1P7/9/9/9/9/4K2NN w"),
                          inputs("3k5/9/9/P8/7P1/9/9/9/9/4K2NN w"), inputs("3k5/9/9/8P/7P1/9/9/9/9/4K2NN w")};
  constexpr std::array<float, 4> on_one_wing{1, -1, -1, 1};
  ShiftWeights weights(ShiftInputs::weight_count);
  for (std::size_t at = 0; at < boards.size(); ++at) boards[at].add_to(weights, on_one_wing[at]);
  for (std::size_t at = 0; at < boards.size(); ++at) CHECK(on_one_wing[at] * boards[at].weighed(weights) > 0.01F);
}

TEST_CASE("a shift can depend on the network's doubt") {
  const xiangqi::Position position = xiangqi::parse_fen(cannon_ahead).position;
  const auto with_doubt = [&](std::int8_t doubt) { return ShiftInputs(position, 0, {.doubt = doubt}); };
  ShiftWeights weights(ShiftInputs::weight_count);
  with_doubt(3).add_to(weights, 1);
  with_doubt(2).add_to(weights, -1);
  REQUIRE(with_doubt(3).weighed(weights) > 0.1F);
  CHECK(with_doubt(0).weighed(weights) == doctest::Approx(-2 * with_doubt(3).weighed(weights)).epsilon(0.01));
}

TEST_CASE("a shift can make more of a lead, whichever side has it") {
  const xiangqi::Position start = xiangqi::parse_fen(xiangqi::start_fen).position;
  LabelShift shift = blank_shift();
  ShiftInputs(start, 1).add_to(shift.weights, 0.0001F);
  ShiftInputs(start, 0).add_to(shift.weights, -0.0001F);
  for (const std::string board : {"rnbakabnr/9/1c7/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR",
                                  "1nbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR"}) {
    CHECK(shifted(shift, (board + " w").c_str()) > 0.501F);
    CHECK(shifted(shift, (board + " b").c_str()) < 0.499F);
  }
}

TEST_CASE("a shift weighs the network's units, for the side whose they are") {
  const xiangqi::Position start = xiangqi::parse_fen(xiangqi::start_fen).position;
  const auto with_unit = [&](int side, std::int8_t reading) {
    UnitReadings units;
    units.by_side[side].back() = reading;
    return ShiftInputs(start, 0, units);
  };
  ShiftWeights weights(ShiftInputs::weight_count);
  with_unit(0, 16).add_to(weights, 1);
  with_unit(0, 0).add_to(weights, -1);
  const float worth = with_unit(0, 16).weighed(weights);
  CHECK(worth > 0.1F);
  CHECK(with_unit(0, -32).weighed(weights) == doctest::Approx(-2 * worth).epsilon(0.01));
  CHECK(with_unit(1, 16).weighed(weights) < -0.1F);
}

TEST_CASE("a corpus shifts the labels that it trains on and those that it holds out") {
  ThreadPool pool(1);
  std::ostringstream log;
  const LabelShift shift = shift_for(300);
  const Corpus plain({stored_games()}, {}, pool, log);
  const Corpus mended({stored_games()}, {}, pool, log, shift);
  CHECK(plain.fingerprint() != mended.fingerprint());
  std::vector<Sample> expected = all_samples(plain);
  CHECK_FALSE(std::ranges::equal(all_samples(mended), expected, {}, &Sample::target, &Sample::target));
  shift.apply(expected);
  CHECK(std::ranges::equal(all_samples(mended), expected, {}, &Sample::target, &Sample::target));
}

TEST_CASE("deep games without a position are refused") {
  const ScratchFolder folder;
  REQUIRE(run_selfplay({.shard = path_text(folder / "none.yqsp"), .games = 0}));
  ThreadPool pool(1);
  std::ostringstream log;
  CHECK_THROWS_WITH(fit_shift({{path_text(folder.path())}}, xiangqi::embedded_network(), pool, log),
                    doctest::Contains("no quiet position"));
}

TEST_CASE("a generation plays deep games, and does not train on them") {
  const ScratchFolder folder;
  std::filesystem::copy_file(fixture("formats/selfplay-1.yqsp"), folder / "generation-1-elsewhere.yqsp");
  GenerationOptions options{path_text(folder.path()), {"", 0, 30}, {}, path_text(program("yueqi")), 2, 100, 20};
  options.training.epochs = 1;
  options.recent = 1;
  options.deep_games = 3;
  options.deep_nodes = 40;
  std::ostringstream log;
  REQUIRE(run_generation(options, log));
  int games = 0;
  read_shard(folder / "generation-1.deep", [&](const PlayedGame& /*game*/) { ++games; });
  CHECK(games == 3);
  CHECK(contains(log.str(), "positions of deep games shift the labels"));
  CHECK_FALSE(contains(log.str(), "generation-1.deep:"));
}
