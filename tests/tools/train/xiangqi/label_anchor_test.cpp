#include <doctest/doctest.h>

#include <sstream>

#include "engine/base/files.h"
#include "engine/xiangqi/search/evaluator.h"
#include "tests/support/corpora.h"
#include "tests/support/places.h"
#include "tools/train/xiangqi/trainer.h"

using namespace yueqi;
using namespace yueqi::training;
using namespace yueqi::testing;

namespace {

Corpus anchored_corpus(ThreadPool& pool, double share) {
  std::ostringstream log;
  return {{stored_games()}, {}, pool, log, {}, {xiangqi::embedded_network(), share}};
}

std::vector<Sample> anchored_samples(double share) {
  ThreadPool pool(1);
  return all_samples(anchored_corpus(pool, share));
}

}  // namespace

TEST_CASE("an anchor draws each label towards the network's own score, and keeps the old label for the doubt") {
  const std::vector<Sample> plain = anchored_samples(0);
  const std::vector<Sample> anchored = anchored_samples(0.75);
  REQUIRE(anchored.size() == plain.size());
  REQUIRE(plain.size() > 1000);
  for (std::size_t at = 0; at < plain.size(); at += 29) {
    const auto score = static_cast<float>(xiangqi::evaluate(plain[at].position(), xiangqi::embedded_network()));
    const float own = sigmoid(score / xiangqi::Network::score_per_logit);
    REQUIRE(std::abs(anchored[at].target - (3 * own + plain[at].target) / 4) < 1e-5);
    REQUIRE(std::abs(anchored[at].unanchored_target() - plain[at].target) < 1e-4);
  }
}

TEST_CASE("a run with another anchor is another run") {
  ThreadPool pool(1);
  CHECK(anchored_corpus(pool, 0.5).fingerprint() != anchored_corpus(pool, 0.6).fingerprint());
}

TEST_CASE("anchored training stays nearer to the old network") {
  const ScratchFolder folder;
  const auto trained = [](const TrainOptions& options) {
    std::ostringstream log;
    REQUIRE(run_training(options, log));
    return xiangqi::load_network(options.output);
  };
  TrainOptions options{.shards = {stored_games()}, .output = path_text(folder / "old.yqnn"), .epochs = 2};
  options.shape.width = 64;
  const auto old = trained(options);
  options.start_from = std::exchange(options.output, path_text(folder / "new.yqnn"));
  options.epochs = 10;
  const std::vector<Sample> samples = anchored_samples(0);
  const auto distance_after = [&](double anchor) {
    options.anchor = anchor;
    const auto network = trained(options);
    int distance = 0;
    for (std::size_t at = 0; at < samples.size(); at += 29) {
      const xiangqi::Position position = samples[at].position();
      distance += std::abs(xiangqi::evaluate(position, network) - xiangqi::evaluate(position, old));
    }
    return distance;
  };
  CHECK(4 * distance_after(1) < distance_after(0));
}
