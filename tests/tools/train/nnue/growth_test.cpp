#include "tools/train/nnue/growth.h"

#include <doctest/doctest.h>

#include "engine/xiangqi/board/move_generation.h"
#include "engine/xiangqi/nnue/accumulators.h"
#include "tests/support/corpora.h"
#include "tests/support/errors.h"
#include "tests/support/run.h"

using namespace yueqi;
using namespace yueqi::training;
using namespace yueqi::testing;

namespace {

// Every output of the network, for some positions of the stored games.
std::vector<int> outputs_of(const FloatNetwork& floats) {
  using namespace xiangqi;
  static const Dataset dataset = small_dataset();
  const Network network = floats.quantised();
  Accumulators accumulators(network, 1, best_instructions());
  std::vector<int> outputs;
  for (std::size_t at = 0; at < dataset.training.size(); at += 23) {
    const Position position = dataset.training[at].position();
    const auto [score, error_class] = accumulators.assess(0, position);
    const QuietMoves quiets(position);
    std::vector<int> policies(quiets.all().size());
    accumulators.find_policy(0, position, quiets.all(), policies.data());
    outputs.insert(outputs.end(), {score, error_class});
    outputs.insert(outputs.end(), policies.begin(), policies.end());
  }
  return outputs;
}

}  // namespace

TEST_CASE("a grown network gives the old one's scores, predicted errors and policies") {
  Random random(1);
  const FloatNetwork old(*xiangqi::embedded_network());
  const std::vector<int> expected = outputs_of(old);
  const int wider = old.shape().width + 128;
  for (const ShapeChoice& choice :
       {ShapeChoice{}, {.width = wider}, {.threat_width = old.shape().width}, {wider, wider, 8}})
    CHECK(outputs_of(grown(old, choice.over(old.shape()), random)) == expected);

  // Here the threats reach both halves of an accumulator, and the second half moves.
  FloatNetwork narrow({128, 128, 1}, random);
  for (float& weight : narrow.parameters().subspan(narrow.layout().threat_weights))
    weight = (random.fraction() - 0.5) / 16;
  CHECK(outputs_of(grown(narrow, {256, 256, 3}, random)) == outputs_of(narrow));
}

TEST_CASE("a shape without room for the old network is refused") {
  Random random(1);
  const FloatNetwork old({256, 256, 2}, random);
  const auto refusal = [&](const ShapeChoice& choice) {
    return error_of([&] { grown(old, choice.over(old.shape()), random); });
  };
  CHECK(contains(refusal({128, 128}), "cannot shrink from 256 to 128"));
  CHECK(contains(refusal({.threat_width = 128}), "at least 256"));
  CHECK(contains(refusal({.width = 512}), "at least 384"));
  CHECK(contains(refusal({.buckets = 3}), "from 2 to a multiple"));
  CHECK(contains(refusal({.mirrors_by_king = false}), "mirroring"));
  CHECK(contains(refusal({.width = 300}), "no multiple of 128"));
}

TEST_CASE("train --from changes only those parts of the shape that are asked for, and names a network that cannot") {
  const ScratchFolder folder;
  Random random(1);
  const std::string old = path_text(folder / "old.yqnn");
  const std::string next = path_text(folder / "next.yqnn");
  const auto train_with = [&](const char* flag) {
    return run_to_end({path_text(program("yueqi-train")), {"train", stored_games(), "--from", old, "-o", next, flag}});
  };
  for (const bool mirrors : {false, true}) {
    write_file_atomically(to_path(old), to_bytes(FloatNetwork({128, 128, 2, mirrors}, random).quantised()));
    REQUIRE(train_with("--buckets=6").code == 0);
    CHECK(xiangqi::load_network(next)->shape == xiangqi::NetworkShape{128, 128, 6, mirrors});
  }
  CHECK(contains(train_with("--no-mirror-by-king").errors, "old.yqnn: mirroring"));
}
