#include <doctest/doctest.h>

#include <sstream>

#include "engine/base/files.h"
#include "tests/support/corpora.h"
#include "tests/support/errors.h"
#include "tests/support/places.h"
#include "tools/train/nnue/climb.h"
#include "tools/train/nnue/generation.h"

using namespace yueqi;
using namespace yueqi::training;
using namespace yueqi::testing;

TEST_CASE("a generation plays, trains and keeps the winner, and resumes at the step it reached") {
  const ScratchFolder folder;
  std::filesystem::copy_file(fixture("formats/selfplay-1.yqsp"), folder / "earlier.yqsp");
  GenerationOptions options{path_text(folder.path()), {"", 2, 30}, {}, path_text(program("yueqi")), 2, 100};
  options.anew = true;
  options.training.shape.width = 128;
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
  options.anew = false;
  options.recent = 2;
  options.match_nodes = 20;
  options.selfplay.games = 0;
  options.training.shape = {};
  std::filesystem::copy_file(fixture("formats/selfplay-1.yqsp"), folder / "generation-3-elsewhere.yqsp");
  std::ostringstream later;
  REQUIRE(run_generation(options, later));
  const std::string third = later.str().substr(later.str().find("generation 3: training"));
  CHECK(contains(third, "generation-3-elsewhere.yqsp"));
  CHECK_FALSE(contains(third, "earlier.yqsp"));
  CHECK(contains(third, "Core-hours    Elo\n         1"));
  CHECK(contains(third, "\n         3"));
}

TEST_CASE("by default a generation goes on from the best network, on all the folder's games") {
  const ScratchFolder folder;
  std::filesystem::copy_file(fixture("formats/selfplay-1.yqsp"), folder / "earlier.yqsp");
  const GenerationOptions options{path_text(folder.path()), {"", 2, 30}, {}, path_text(program("yueqi")), 2, 100, 20};
  std::ostringstream log;
  REQUIRE(run_generation(options, log));

  TrainOptions by_hand;
  by_hand.shards = {path_text(folder.path())};
  by_hand.start_from = path_text(folder / "generation-1-old.yqnn");
  by_hand.output = path_text(folder / "by-hand.yqnn");
  by_hand.seed = 1001;
  REQUIRE(run_training(by_hand, log));
  CHECK(read_file(folder / "by-hand.yqnn", 1 << 24) == read_file(folder / "generation-1-new.yqnn", 1 << 24));
}

TEST_CASE("a generation refuses a shape before it plays") {
  const ScratchFolder folder;
  GenerationOptions options{path_text(folder.path()), {"", 2, 30}};
  options.training.shape.width = options.training.shape.threat_width = 128;
  std::ostringstream log;
  CHECK(contains(error_of([&] { run_generation(options, log); }), "cannot shrink"));
  CHECK(log.str().empty());
}

TEST_CASE("a record of generations of format 1 is gone on with") {
  const ScratchFolder folder;
  std::filesystem::copy_file(fixture("formats/climb-1.tsv"), folder / "climb.tsv");
  Climb(folder / "climb.tsv", 3, 1).finish(12);
  CHECK(read_file(folder / "climb.tsv", 9999) == read_file(fixture("formats/climb-1.tsv"), 9999) + "3\t0\t12\n");
}
