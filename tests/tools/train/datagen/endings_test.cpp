// The search and self-play with endgame tables.
#include <doctest/doctest.h>

#include "engine/base/files.h"
#include "engine/xiangqi/board/move_text.h"
#include "engine/xiangqi/search/searcher.h"
#include "tests/support/errors.h"
#include "tests/support/places.h"
#include "tools/tablebase/generate.h"
#include "tools/train/datagen/table_games.h"

namespace yueqi::xiangqi {

TEST_CASE("tables decide the root's moves and scores, end lines after a capture, and label games") {
  const testing::ScratchFolder folder;
  CHECK(testing::contains(testing::error_of([&] { training::open_tablebases(path_text(folder.path())); }),
                          "no endgame table"));
  tablebase::generate({{"KN-KA", "KC-K"}, path_text(folder.path())});
  const auto tablebases = training::open_tablebases(path_text(folder.path()));
  Searcher searcher(1, embedded_network());
  searcher.set_tablebases(tablebases);
  const auto search = [&](const Game& game, const Limits& limits) {
    return searcher.search(game, legal_moves(game.position()), {}, limits, SearchControl());
  };

  CHECK(search(Game(parse_fen("3k5/9/9/9/9/9/9/9/C8/4K4 w")), {.depth = 3}).lines[0].score == 0);
  // The rook can be taken, and the knight then wins.
  const SearchResult capture = search(Game(parse_fen("3k5/4a4/9/9/1r7/9/2N6/9/9/4K4 w")), {.depth = 4});
  CHECK(to_text(capture.lines[0].move) == "c3b5");
  CHECK(is_proven(capture.lines[0].score));
  CHECK(capture.tablebase_hits > 0);

  Game game(parse_fen("3k5/4a4/9/9/1N7/9/9/9/9/4K4 w"));
  const SearchResult lines = search(game, {.depth = 2, .multi_pv = 6});
  CHECK(lines.lines.size() == 6);
  CHECK(is_win(lines.lines[0].score));
  while (!judge(game).is_over()) game.make(search(game, {.depth = 1}).lines[0].move);
  CHECK(judge(game).result() == "1-0");

  Random random(1);
  int labels = 0;
  for (int round = 0; round < 40; ++round) {
    Game ending(parse_fen("3k5/4a4/9/9/1N7/9/9/9/9/4K4 w"));
    auto played = training::random_table_game(*tablebases, random);
    if (!played)
      REQUIRE(finish_by_table(ending, played.emplace(training::PlayedGame{ending.fen()}), *tablebases, random));
    Position position = parse_fen(played->fen).position;
    for (const auto [move, score] : played->plies) {
      const int result =
          static_cast<int>(tablebases->probe(position, RepetitionRule::asian).value_or(TableProbe{}).result);
      CHECK((score > 0) - (score < 0) == result);
      CHECK(played->red_half_points == 1 + (position.side_to_move() == Side::red ? result : -result));
      position.make(move);
      ++labels;
    }
  }
  CHECK(labels > 20);
}

}  // namespace yueqi::xiangqi
