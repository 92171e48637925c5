#include <doctest/doctest.h>

#include <sstream>

#include "engine/base/files.h"
#include "engine/xiangqi/search/evaluator.h"
#include "tests/support/corpora.h"
#include "tests/support/places.h"
#include "tools/train/nnue/trainer.h"

using namespace yueqi;
using namespace yueqi::training;
using namespace yueqi::testing;

TEST_CASE("an anchor draws each label towards the network's own score, and leaves the near target alone") {
  const std::vector<Sample> plain = small_dataset().training;
  const std::vector<Sample> anchored =
      small_dataset({.anchor = 0.75, .anchor_network = xiangqi::embedded_network()}).training;
  REQUIRE(anchored.size() == plain.size());
  REQUIRE(plain.size() > 1000);
  for (std::size_t at = 0; at < plain.size(); at += 29) {
    const auto score = static_cast<float>(xiangqi::evaluate(plain[at].position(), xiangqi::embedded_network()));
    const float own = expected_result(score);
    REQUIRE(std::abs(anchored[at].target - (3 * own + plain[at].target) / 4) < 1e-5);
    REQUIRE(anchored[at].near_target == plain[at].near_target);
  }
}

TEST_CASE("anchored training stays nearer to the old network") {
  const ScratchFolder folder;
  const std::string old_file = path_text(fixture("formats/network-4.yqnn"));
  const auto old = xiangqi::load_network(old_file);
  TrainOptions options{{stored_games()}, path_text(folder / "new.yqnn"), {}, old_file, 8, 0.02};
  options.objective.trains_heads = false;
  const std::vector<Sample> samples = small_dataset().training;
  const auto distance_after = [&](double anchor) {
    options.labelling.anchor = anchor;
    std::ostringstream log;
    REQUIRE(run_training(options, log));
    const auto network = xiangqi::load_network(options.output);
    int distance = 0;
    for (std::size_t at = 0; at < samples.size(); at += 29) {
      const xiangqi::Position position = samples[at].position();
      distance += std::abs(xiangqi::evaluate(position, network) - xiangqi::evaluate(position, old));
    }
    return distance;
  };
  CHECK(2 * distance_after(1) < distance_after(0));
}
