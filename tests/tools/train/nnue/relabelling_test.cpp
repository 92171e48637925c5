#include <doctest/doctest.h>

#include <sstream>

#include "engine/base/files.h"
#include "engine/xiangqi/board/move_text.h"
#include "engine/xiangqi/rules/game.h"
#include "tests/support/corpora.h"
#include "tests/support/places.h"
#include "tools/train/nnue/trainer.h"

using namespace yueqi;
using namespace yueqi::training;
using namespace yueqi::testing;

TEST_CASE("a relabeller scores the quiet positions of a return, and shifts the score of a capture before one") {
  using namespace xiangqi;
  const auto ply = [](const char* move, std::int16_t score) { return PlayedGame::Ply{*parse_move(move), score}; };
  const PlayedGame played{std::string(start_fen), 2, {ply("h2e2", 500), ply("b7b0", -90), ply("i0i1", 600)}};
  Game game(parse_fen(played.fen));
  std::vector<float> own;
  for (const PlayedGame::Ply& made : played.plies) {
    own.push_back(static_cast<float>(evaluate(game.position(), embedded_network())) / result_scale);
    game.make(made.move);
  }

  std::vector<Sample> plain;
  add_samples(played, {0, 0.5}, 300, plain);
  std::vector<Sample> relabelled;
  Evaluator evaluator(embedded_network());
  add_samples(played, {0, 0.5}, 300, relabelled, &evaluator);
  REQUIRE(relabelled.size() == 2);
  const float last = (sigmoid(own[2]) + 1) / 2;
  const float at_capture = (sigmoid(-0.3F - (own[2] - 2)) + 1 - last) / 2;
  CHECK(relabelled[1].target == doctest::Approx(last));
  CHECK(relabelled[0].target == doctest::Approx((sigmoid(own[0]) + 1 - at_capture) / 2));
  CHECK(relabelled[0].near_target == plain[0].near_target);
}

TEST_CASE("only a run that goes on from a network relabels, unless it is told not to") {
  const ScratchFolder folder;
  const auto trained = [&](const std::string& start, bool may_relabel) {
    TrainOptions options{{stored_games()}, path_text(folder / "new.yqnn"), {}, start, 2, 0.02};
    options.objective.trains_heads = false;
    options.may_relabel = may_relabel;
    std::ostringstream log;
    REQUIRE(run_training(options, log));
    return read_file(to_path(options.output), xiangqi::Network::largest_file);
  };
  const std::string old_file = path_text(fixture("formats/network-4.yqnn"));
  CHECK((trained(old_file, true) != trained(old_file, false)));
  CHECK((trained("", true) == trained("", false)));
}
