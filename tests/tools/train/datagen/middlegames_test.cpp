#include <doctest/doctest.h>

#include "engine/base/files.h"
#include "engine/xiangqi/board/fen.h"
#include "engine/xiangqi/board/move_text.h"
#include "tests/support/corpora.h"
#include "tools/train/datagen/game_player.h"
#include "tools/train/datagen/selfplay.h"
#include "tools/train/nnue/labels.h"

using namespace yueqi;
using namespace yueqi::training;
using namespace yueqi::testing;

namespace {

std::vector<PlayedGame> games_with_middlegames(int percent) {
  const ScratchFolder folder;
  const auto file = folder / "games.yqsp";
  REQUIRE(run_selfplay({.shard = path_text(file), .games = 12, .nodes = 10, .middlegame_percent = percent}));
  return games_in(file);
}

bool is_broken_off(const PlayedGame& game) { return game.plies.back().score == PlayedGame::Ply::stray; }

}  // namespace

TEST_CASE("self-play breaks no game off unless it is asked for middlegames") {
  CHECK(std::ranges::none_of(games_with_middlegames(0), is_broken_off));
}

TEST_CASE("a middlegame starts level, stops before the ending, and lends its labels no result") {
  const std::vector<PlayedGame> games = games_with_middlegames(95);
  CHECK(games == games_with_middlegames(95));
  CHECK(std::ranges::count_if(games, is_broken_off) >= 6);
  for (const PlayedGame& game : games) {
    if (!is_broken_off(game)) continue;
    CHECK(std::abs(game.plies[0].score) <= 350);
    std::vector<Sample> samples;
    add_samples(game, {0.5, 0.7}, 300, samples);
    for (const Sample& sample : samples) {
      CHECK(sample.half_points == Sample::no_result);
      CHECK(xiangqi::count_of(sample.position().pieces() & xiangqi::major_pieces) >= 2);
    }
  }
}

TEST_CASE("a comparison plays its middlegames to the end") {
  const ScratchFolder folder;
  const auto file = folder / "games.yqsp";
  REQUIRE(
      run_selfplay({.shard = path_text(file), .games = 2, .nodes = 60, .rival = "classic", .middlegame_percent = 95}));
  const auto games = games_in(file);
  CHECK(games.size() == 2);
  CHECK(std::ranges::none_of(games, is_broken_off));
}

TEST_CASE("a game that was broken off counts as its last two scores say, for whichever side gave them") {
  const auto expectation = [](const char* side, const std::vector<std::int16_t>& scores) {
    PlayedGame game{std::string("4k4/9/9/9/9/9/9/9/9/3K5 ") + side, 2, {}};
    for (const std::int16_t score : scores) game.plies.push_back({*xiangqi::parse_move("d0d1"), score});
    return red_expectation(game);
  };
  constexpr std::int16_t stray = PlayedGame::Ply::stray;
  CHECK(expectation("w", {0, 0, 0}) == 1);
  CHECK(expectation("w", {220, -220, stray}) == doctest::Approx(sigmoid(1)));
  CHECK(expectation("b", {220, -220, stray}) == doctest::Approx(sigmoid(-1)));
  CHECK(expectation("w", {0, 220, -220, stray}) == doctest::Approx(sigmoid(-1)));
  CHECK(expectation("w", {300, 300, stray}) == doctest::Approx(0.5));
  CHECK(expectation("w", {2000, -2000, stray}) == doctest::Approx(0.85));
}
