// Teaching a network to guide the search.
#include <doctest/doctest.h>

#include <numeric>
#include <sstream>

#include "engine/base/files.h"
#include "engine/xiangqi/board/fen.h"
#include "engine/xiangqi/board/move_generation.h"
#include "engine/xiangqi/search/evaluator.h"
#include "tests/support/corpora.h"
#include "tests/support/errors.h"
#include "tests/support/places.h"
#include "tools/train/xiangqi/dataset.h"
#include "tools/train/xiangqi/optimiser.h"

using namespace yueqi;
using namespace yueqi::training;
using namespace yueqi::testing;

namespace {

FloatNetwork released_network(const char* name) {
  return FloatNetwork(*xiangqi::load_network(path_text(fixture(name))));
}

// What the engine makes of the played move, in bits.
double rating_of_played(xiangqi::Evaluator& evaluator, const Sample& sample) {
  const xiangqi::Position position = sample.position();
  std::vector<xiangqi::Move> quiets;
  for (const xiangqi::Move move : legal_moves(position)) {
    if (position.is_empty(move.to())) quiets.push_back(move);
  }
  std::vector<std::int16_t> ratings(quiets.size());
  evaluator.rate(position, quiets, ratings.data());
  return 1.0 * ratings.at(std::ranges::find(quiets, sample.move) - quiets.begin()) / xiangqi::rating_per_bit;
}

}  // namespace

TEST_CASE("a layered network keeps its scores when it gains guides, and a flat one is refused") {
  const FloatNetwork plain = released_network("formats/network-3.yqnn");
  const auto grown = std::make_shared<xiangqi::Network>(plain.with_guides().quantised());
  CHECK(grown->shape.guides);
  const auto position = xiangqi::parse_fen("2bakab2/9/2n1c4/p1p1p3p/6p2/2P4r1/P3P1P1P/2N1C1N2/3R5/2BAKAB2 w").position;
  CHECK(evaluate(position, grown) == evaluate(position, std::make_shared<xiangqi::Network>(plain.quantised())));
  CHECK(contains(error_of([] { released_network("formats/network-1.yqnn").with_guides(); }), "threat width"));
}

TEST_CASE("the engine rates highly the moves that a network was taught") {
  std::ostringstream log;
  std::vector<Sample> samples = load_dataset({stored_games()}, {}, log).training;
  std::erase_if(samples, [](const Sample& sample) { return !sample.move; });
  // One run, since the next would be learned mirrored.
  samples.resize(Optimiser::run_length);
  const std::vector<std::uint32_t> runs{0};
  FloatNetwork network = released_network("formats/network-3.yqnn").with_guides();
  const auto mean_rating = [&] {
    xiangqi::Evaluator evaluator(std::make_shared<xiangqi::Network>(network.quantised()));
    double sum = 0;
    for (const Sample& sample : samples) sum += rating_of_played(evaluator, sample);
    return sum / static_cast<double>(samples.size());
  };
  const double before = mean_rating();
  Adam adam(network.parameters().size());
  ThreadPool pool(1);
  Optimiser optimiser(network, adam, pool);
  for (int step = 0; step < 20; ++step) {
    optimiser.find_gradient(samples, runs);
    optimiser.step(0.1F, 0);
  }
  CHECK(mean_rating() > before + 2);
}

TEST_CASE("a doubt is drawn towards the logarithm of the error") {
  CHECK(doubt_slope(-1, 0.5F, 0.51F) > 0);
  CHECK(doubt_slope(-1, 0.5F, 0.8F) < 0);
  CHECK(doubt_slope(-1, 0.5F, 0.2F) == doctest::Approx(doubt_slope(-1, 0.5F, 0.8F)));
  CHECK(doubt_slope(-3, 0.01F, 0.99F) == -4);
}
