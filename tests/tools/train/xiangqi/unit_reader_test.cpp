#include "tools/train/xiangqi/unit_reader.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "engine/xiangqi/board/setup.h"
#include "engine/xiangqi/search/evaluator.h"
#include "tests/support/random_games.h"

using namespace yueqi;
using namespace yueqi::training;
using namespace yueqi::testing;

namespace {

// Turns the reader to each position of the same few games, and then calls `visit`.
template <typename Visitor>
void read_random_games(UnitReader& reader, const Visitor& visit) {
  visit_random_games(3, 10, 60,
                     [&](const xiangqi::Game& game) { visit(game.position(), reader.turn_to(game.position())); });
}

UnitNorms norms_of_random_games(UnitReader& reader) {
  read_random_games(reader, [&](const xiangqi::Position& /*position*/, float /*logit*/) { reader.note(); });
  return reader.norms();
}

}  // namespace

TEST_CASE("a unit's readings centre on 0, and a lively one's spread by a deviation") {
  UnitReader reader(xiangqi::embedded_network());
  const UnitNorms norms = norms_of_random_games(reader);
  std::array<double, UnitReadings::count> sums{};
  std::array<double, UnitReadings::count> squares{};
  double count = 0;
  read_random_games(reader, [&](const xiangqi::Position& /*position*/, float /*logit*/) {
    for (const auto& readings : reader.readings(norms).by_side) {
      for (int at = 0; at < UnitReadings::count; ++at) {
        sums[at] += readings[at];
        squares[at] += readings[at] * readings[at];
      }
      ++count;
    }
  });
  for (const double sum : sums) CHECK(std::abs(sum / count) < 2);
  CHECK(std::sqrt(std::ranges::max(squares) / count) == doctest::Approx(UnitReadings::per_deviation).epsilon(0.03));
}

TEST_CASE("a reader scores for Red, and exchanging the colours exchanges its readings") {
  using namespace xiangqi;
  UnitReader reader(embedded_network());
  const UnitNorms norms = norms_of_random_games(reader);
  read_random_games(reader, [&](const Position& position, float logit) {
    const int score = evaluate(position, embedded_network()) * (position.side_to_move() == Side::red ? 1 : -1);
    REQUIRE(std::lround(logit * Network::score_per_logit) == score);
    const UnitReadings readings = reader.readings(norms);
    reader.turn_to(flipped(position));
    REQUIRE(reader.readings(norms).by_side == std::array{readings.by_side[1], readings.by_side[0]});
  });
}

TEST_CASE("a flat network's readings are all 0") {
  UnitReader reader(std::make_shared<xiangqi::Network>(xiangqi::NetworkShape{}));
  const UnitNorms norms = norms_of_random_games(reader);
  CHECK(reader.readings(norms).by_side == UnitReadings{}.by_side);
}
