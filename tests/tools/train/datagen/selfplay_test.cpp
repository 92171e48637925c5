#include <doctest/doctest.h>

#include <algorithm>

#include "engine/base/files.h"
#include "engine/xiangqi/board/move_text.h"
#include "engine/xiangqi/search/tunable_parameters.h"
#include "tests/support/corpora.h"
#include "tests/support/errors.h"
#include "tests/support/places.h"
#include "tools/train/datagen/game_player.h"

using namespace yueqi;
using namespace yueqi::training;
using namespace yueqi::testing;

TEST_CASE("self-play is seeded, and goes on after a kill as if there had been none") {
  const ScratchFolder folder;
  SelfPlayOptions options{path_text(folder / "whole.yqsp"), 4, 30};
  run_selfplay(options);
  const std::string whole = read_file(folder / "whole.yqsp", largest_shard);
  CHECK(games_in(folder / "whole.yqsp").size() == 4);

  write_file_atomically(folder / "cut.yqsp", whole.substr(0, whole.size() - 7));
  const std::string error = error_of([&] { games_in(folder / "cut.yqsp"); });
  CHECK(contains(error, "cut.yqsp: game 4: truncated"));
  options.shard = path_text(folder / "cut.yqsp");
  run_selfplay(options);
  CHECK(read_file(folder / "cut.yqsp", largest_shard) == whole);

  std::string damaged = whole;
  damaged[40] ^= 1;
  write_file_atomically(folder / "damaged.yqsp", damaged);
  CHECK(contains(error_of([&] { games_in(folder / "damaged.yqsp"); }), "game 1: damaged"));
}

TEST_CASE("a shard of format 1 still opens") { CHECK(games_in(fixture("formats/selfplay-1.yqsp")).size() == 100); }

TEST_CASE("opening files are read as people save them, and a bad line is named") {
  const ScratchFolder folder;
  const auto error_with = [&](const std::string& text) {
    write_file_atomically(folder / "lines", text);
    return error_of([&] { Starts::load(path_text(folder / "lines")); });
  };
  CHECK(error_with("\xEF\xBB\xBF" + std::string(xiangqi::start_fen) + " moves h2e2\r\n\r\n1-0\tH2-E2 h9g7\r\n") ==
        "no error");
  CHECK(contains(error_with("h2e2\nh2e2 h2e2\n"), "line 2: h2e2 is illegal"));
  CHECK(error_with("h2e2\rb2e2\r") == "no error");
  CHECK(contains(error_with(""), "holds no opening"));
}

TEST_CASE("a clock takes the place of the node limit in self-play") {
  const ScratchFolder folder;
  SelfPlayOptions options{path_text(folder / "games.yqsp"), 2, 60};
  CHECK(Pace::strict(options).limits.nodes == 60);
  CHECK(Pace::loose(options).limits.soft_nodes == 60);
  options.clock = match::TimeControl{Milliseconds(5), Milliseconds(0)};
  CHECK_FALSE(Pace::strict(options).limits.is_bounded());
  CHECK_FALSE(Pace::loose(options).limits.is_bounded());
  options.changes = {"time_moves_expected=0"};
  REQUIRE(run_selfplay(options));
  CHECK(games_in(folder / "games.yqsp").size() == 2);
}

TEST_CASE("a search parameter is varied by name, within its range") {
  const auto vary = [](const std::string& change) { return varied_parameters({&change, 1}); };
  CHECK(vary("razoring_margin=7").razoring_margin == 7);
  CHECK(contains(error_of([&] { vary("aspiration_window=0"); }), "from 2 to"));
  CHECK(contains(error_of([&] { vary("depth=3"); }), "not NAME=VALUE"));
}

TEST_CASE("a shard of format 2 opens, with its stray moves") {
  const auto games = games_in(fixture("formats/selfplay-2.yqsp"));
  std::ptrdiff_t strays = 0;
  for (const PlayedGame& game : games)
    strays += std::ranges::count(game.plies, PlayedGame::Ply::stray, &PlayedGame::Ply::score);
  CHECK(games.size() == 4);
  CHECK(strays > 0);
}

TEST_CASE("a shard of format 1 that is added to keeps its games and becomes one of format 2") {
  const ScratchFolder folder;
  std::filesystem::copy_file(stored_games(), folder / "old.yqsp");
  auto games = games_in(folder / "old.yqsp");
  games.push_back({std::string(xiangqi::start_fen), 1, {{*xiangqi::parse_move("h2e2"), PlayedGame::Ply::stray}}});
  ShardWriter(folder / "old.yqsp").append(games.back());
  CHECK(games_in(folder / "old.yqsp") == games);
  CHECK(read_file(folder / "old.yqsp", largest_shard)[4] == 2);
}

TEST_CASE("every family of starts gives positions that a FEN can hold, in its own phase") {
  using namespace xiangqi;
  using Family = Starts::Family;
  const Starts starts = Starts::parse("h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 c3c4 g6g5 h0h6 h7i7\n");
  Random random(1);
  for (int round = 0; round < 200; ++round) {
    const auto pick = [&](Family family) {
      const Position position = starts.pick(family, random).position;
      CHECK(parse_fen(Game(Fen{position}).fen()).position.key() == position.key());
      return position;
    };
    CHECK(count_of(pick(Family::opening).pieces() & major_pieces) >= 8);
    CHECK(count_of(pick(Family::thinned).pieces() & major_pieces) <= 8);
    CHECK(count_of(pick(Family::ending).pieces() & attacking_pieces) <= 6);
    const Position sharp = pick(Family::sharp);
    for (const Side side : both_sides) CHECK(rank_for(side, sharp.square_of(make_piece(side, Kind::pawn))) >= 6);
  }
}
