#include <doctest/doctest.h>

#include <sstream>

#include "engine/base/files.h"
#include "engine/xiangqi/board/fen.h"
#include "engine/xiangqi/search/evaluator.h"
#include "tests/support/corpora.h"
#include "tests/support/errors.h"
#include "tests/support/places.h"
#include "tools/train/nnue/checkpoint.h"
#include "tools/train/nnue/float_network.h"
#include "tools/train/nnue/trainer.h"

using namespace yueqi;
using namespace yueqi::training;
using namespace yueqi::testing;

TEST_CASE("a checkpoint is read back whole, and one of another run is refused and kept") {
  Checkpoint saved{.digest = 7, .epochs = 2, .windows = 5, .parameters = {1, 2, 3}, .adam = Adam(3)};
  std::vector<float> gradient{1, -1, 0};
  saved.adam.step(saved.parameters, gradient, 0.1F);
  const std::string bytes = checkpoint_bytes(saved, saved.parameters);
  const Checkpoint loaded = parse_checkpoint(bytes);
  CHECK(loaded.windows == 5);
  CHECK(checkpoint_bytes(loaded, loaded.parameters) == bytes);

  const ScratchFolder folder;
  write_file_atomically(folder / "net.checkpoint", bytes);
  std::ostringstream log;
  CHECK(contains(error_of([&] {
                   run_training({{stored_games()}, path_text(folder / "net")}, log);
                 }),
                 "other data or options"));
  CHECK(read_file(folder / "net.checkpoint", 999) == bytes);
}

// Releases wrote them when `train --width 64` was stopped: formats 1 and 3 with `--no-relations`, and format 3 also
// with
// `--mirror-by-king`.
TEST_CASE("checkpoints of formats 1 to 3 give up their networks") {
  const auto rook_up = xiangqi::parse_fen("1nbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w").position;
  for (const int version : {1, 2, 3}) {
    const std::string file = recovered_network(
        parse_checkpoint(read_file(fixture(formatted("formats/training-{}.checkpoint", version)), 1 << 24)));
    CHECK(file[4] == (version == 2 ? 2 : 1));
    CHECK(file[11] == int{version == 3});
    CHECK(evaluate(rook_up, std::make_shared<xiangqi::Network>(xiangqi::parse_network(file))) > 400);
  }
}

TEST_CASE("training saves an old checkpoint's network, says so, and starts anew") {
  const ScratchFolder folder;
  std::filesystem::copy_file(fixture("formats/training-2.checkpoint"), folder / "net.checkpoint");
  std::ostringstream log;
  REQUIRE(run_training({.shards = {stored_games()}, .output = path_text(folder / "net"), .shape = {128}, .epochs = 1},
                       log));
  CHECK(contains(log.str(), "its network is now " + path_text(folder / "net.checkpoint.yqnn")));
  CHECK(xiangqi::load_network(path_text(folder / "net.checkpoint.yqnn"))->flat);
  CHECK(xiangqi::load_network(path_text(folder / "net"))->shape.width == 128);
}

TEST_CASE("an old checkpoint of a layered network gives that network, with or without a policy") {
  for (const bool has_policy : {false, true}) {
    const auto network =
        xiangqi::load_network(path_text(fixture(has_policy ? "formats/network-4.yqnn" : "formats/network-3.yqnn")));
    const FloatNetwork floats(*network);
    Checkpoint old{.version = 2, .parameters = {floats.parameters().begin(), floats.parameters().end()}};
    const auto first = old.parameters.begin();
    if (!has_policy)
      old.parameters.erase(first + floats.layout().error_weights, first + floats.layout().threat_weights);
    old.adam = Adam(old.parameters.size());
    CHECK(recovered_network(old) == to_bytes(*network));
  }
}
