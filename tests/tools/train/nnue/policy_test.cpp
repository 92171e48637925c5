// Teaching a network its policy and its predicted error.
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
#include "tools/train/nnue/corpus.h"
#include "tools/train/nnue/optimiser.h"

using namespace yueqi;
using namespace yueqi::training;
using namespace yueqi::testing;

namespace {

FloatNetwork released_network(const char* name) {
  return FloatNetwork(*load_trainable_network(path_text(fixture(name))));
}

// What the engine makes of the played move, in bits.
double policy_of_played(xiangqi::Evaluator& evaluator, const Sample& sample) {
  const xiangqi::Position position = sample.position();
  std::vector<xiangqi::Move> quiets;
  for (const xiangqi::Move move : legal_moves(position)) {
    if (position.is_empty(move.to())) quiets.push_back(move);
  }
  std::vector<int> policies(quiets.size());
  evaluator.find_policy(position, quiets, policies.data());
  return 1.0 * policies.at(std::ranges::find(quiets, sample.move) - quiets.begin()) / xiangqi::policy_per_bit;
}

}  // namespace

TEST_CASE("a flat network cannot learn") {
  CHECK(contains(error_of([] { released_network("formats/network-1.yqnn"); }), "network-1.yqnn is a flat network"));
}

TEST_CASE("the engine's policy favours the moves that a network was taught") {
  std::ostringstream log;
  std::vector<Sample> samples = load_dataset({stored_games()}, {}, log).training;
  std::erase_if(samples, [](const Sample& sample) { return !sample.move; });
  // One run, since the next would be learned mirrored.
  samples.resize(Optimiser::run_length);
  const std::vector<std::uint32_t> runs{0};
  FloatNetwork network = released_network("formats/network-3.yqnn");
  const auto mean_policy = [&] {
    xiangqi::Evaluator evaluator(std::make_shared<xiangqi::Network>(network.quantised()));
    double sum = 0;
    for (const Sample& sample : samples) sum += policy_of_played(evaluator, sample);
    return sum / static_cast<double>(samples.size());
  };
  const double before = mean_policy();
  Adam adam(network.parameters().size());
  ThreadPool pool(1);
  Optimiser optimiser(network, adam, pool);
  for (int step = 0; step < 20; ++step) {
    optimiser.find_gradient(samples, runs);
    optimiser.step(0.1F, 0);
  }
  CHECK(mean_policy() > before + 2);
}

TEST_CASE("the predicted error is drawn towards the logarithm of the error") {
  CHECK(error_gradient(-1, 0.5F, 0.51F) > 0);
  CHECK(error_gradient(-1, 0.5F, 0.8F) < 0);
  CHECK(error_gradient(-1, 0.5F, 0.2F) == doctest::Approx(error_gradient(-1, 0.5F, 0.8F)));
  CHECK(error_gradient(-3, 0.01F, 0.99F) == -4);
}
