#include "tools/train/xiangqi/best_first.h"

#include <doctest/doctest.h>

#include "engine/base/files.h"
#include "engine/xiangqi/board/move_text.h"
#include "engine/xiangqi/search/score.h"
#include "tests/support/errors.h"
#include "tests/support/places.h"
#include "tools/train/xiangqi/labels.h"
#include "tools/train/xiangqi/selfplay.h"

using namespace yueqi;
using namespace yueqi::training;
using namespace yueqi::testing;

namespace {

PlayedGame::Ply best_first_choice(const char* fen, int plies) {
  return BestFirst(xiangqi::embedded_network(), plies).choose(xiangqi::Game(fen, {}));
}

}  // namespace

TEST_CASE("the best-first search takes a loose rook, and finds a mate") {
  CHECK(best_first_choice("1nbakabnr/9/1c5c1/p1p1p1p1p/9/r8/P1P1P1P1P/1C5C1/9/RNBAKABNR w", 3).move ==
        xiangqi::parse_move("a3a4"));
  const PlayedGame::Ply mate = best_first_choice("3k5/9/9/9/9/9/9/9/R8/4K4 w", 2);
  CHECK(xiangqi::is_mate(mate.score));
  CHECK(mate.score > 0);
}

TEST_CASE("best-first self-play is seeded and legal, whatever games came before") {
  const ScratchFolder folder;
  for (const int plies : {1, 3}) {
    const auto play = [&](const std::string& name, std::uint64_t games) {
      const auto file = folder / (name + std::to_string(plies));
      REQUIRE(run_selfplay({.shard = path_text(file), .games = games, .plies = plies, .stray_percent = 20}));
      std::vector<PlayedGame> played;
      read_shard(file, [&](const PlayedGame& game) { played.push_back(game); });
      return played;
    };
    CHECK(play("resumed", 2).size() == 2);
    CHECK(play("resumed", 5) == play("whole", 5));
  }
}

TEST_CASE("no label looks past a stray move, or takes the result from beyond it") {
  const auto ply = [](const char* move, std::int16_t score) {
    return PlayedGame::Ply{*xiangqi::parse_move(move), score};
  };
  const PlayedGame game{std::string(xiangqi::start_fen),
                        2,
                        {ply("h2e2", 0), ply("h9g7", PlayedGame::Ply::stray), ply("h0g2", 300), ply("i9h9", -300)}};
  std::vector<Sample> samples;
  add_samples(game, {0.5, 0.7}, 300, samples);
  REQUIRE(samples.size() == 3);
  CHECK(samples[0].target == 0.5F);
  CHECK(samples[0].half_points == Sample::no_result);
  CHECK(samples[1].target == doctest::Approx((sigmoid(1) + 1) / 2));
}

TEST_CASE("a shard of format 2 opens, with its stray moves") {
  int games = 0;
  std::ptrdiff_t strays = 0;
  read_shard(fixture("formats/selfplay-2.yqsp"), [&](const PlayedGame& game) {
    ++games;
    strays += std::ranges::count(game.plies, PlayedGame::Ply::stray, &PlayedGame::Ply::score);
  });
  CHECK(games == 4);
  CHECK(strays > 0);
}

TEST_CASE("a shard of format 1 takes no stray move") {
  const ScratchFolder folder;
  std::filesystem::copy_file(fixture("formats/selfplay-1.yqsp"), folder / "old.yqsp");
  const PlayedGame game{std::string(xiangqi::start_fen), 1, {{*xiangqi::parse_move("h2e2"), PlayedGame::Ply::stray}}};
  CHECK(contains(error_of([&] { ShardWriter(folder / "old.yqsp").append(game); }), "cannot hold stray moves"));
}
