#include <doctest/doctest.h>

#include <set>
#include <sstream>

#include "engine/xiangqi/board/move_text.h"
#include "engine/xiangqi/search/levels.h"
#include "engine/xiangqi/search/see.h"
#include "tests/support/places.h"
#include "tests/support/random_games.h"
#include "tools/analysis/bench.h"

using namespace yueqi;
using namespace yueqi::xiangqi;
using namespace yueqi::testing;

namespace {

SearchResult search(Searcher& searcher, const Game& game, const Limits& limits) {
  return searcher.search(game, legal_moves(game.position()), {}, limits, SearchControl());
}

RootMove best_line(const Game& game, int depth) {
  Searcher searcher(2, embedded_network());
  return search(searcher, game, {.depth = depth}).lines.at(0);
}

// The result of the engine playing both sides.
std::string_view played_out(const char* fen, std::uint64_t nodes) {
  Searcher searcher(8, embedded_network());
  Game game(parse_fen(fen));
  while (!judge(game).is_over()) game.make(search(searcher, game, {.soft_nodes = nodes}).lines[0].move);
  return judge(game).result();
}

}  // namespace

TEST_CASE("an exchange follows cannons as their screens come and go") {
  const auto gain = [](const char* fen, const char* move) {
    int threshold = 2000;
    while (!see_at_least(parse_fen(fen).position, parse_move(move).value(), threshold)) threshold -= 10;
    return threshold;
  };
  CHECK(gain("3k5/9/9/n8/9/9/9/9/R8/4K4 w", "a1a6") == 430);
  // The cannon retakes over its pawn.
  CHECK(gain("c2k5/9/9/p8/n8/9/9/9/R8/4K4 w", "a1a5") == 430 - 950);
  // The rook was the cannon's screen.
  CHECK(gain("3k5/9/9/n8/9/9/9/R8/c8/4K4 w", "a2a6") == 430);
  // The rook was one screen too many.
  CHECK(gain("3k5/9/9/n8/9/R8/P8/9/c8/4K4 w", "a4a6") == 430 - 950);
  // A king takes back only an unprotected piece.
  CHECK(gain("4k4/R3a4/9/9/9/9/9/9/9/3K5 w", "a8e8") == 170 - 950);
  CHECK(gain("4k4/R3a3R/9/9/9/9/9/9/9/3K5 w", "a8e8") == 170);
}

TEST_CASE("one thread at a fixed depth is reproducible") {
  std::ostringstream unused;
  CHECK(run_bench({}, 5, unused) == run_bench({}, 5, unused));
}

TEST_CASE("a node limit is exact, wherever in a node it falls") {
  Searcher searcher(2, embedded_network());
  for (std::uint64_t limit = 9000; limit < 12000; limit += 101) {
    CHECK(search(searcher, Game(), {.nodes = limit}).nodes == limit);
  }
}

TEST_CASE("every line is legal, and lines come best first") {
  Searcher searcher(2, embedded_network());
  visit_random_games(6, 2, 90, [&](const Game& game) {
    if (!has_legal_move(game.position())) return;
    const SearchResult result = search(searcher, game, {.depth = 4, .multi_pv = 3});
    CHECK(std::ssize(result.lines) == std::min(3, legal_moves(game.position()).size()));
    CHECK(std::ranges::is_sorted(result.lines, std::greater(), &RootMove::score));
    for (const RootMove& line : result.lines) {
      Position position = game.position();
      for (const Move move : line.line.moves()) {
        REQUIRE(is_legal(position, move));
        position.make(move);
      }
    }
  });
}

TEST_CASE("the search does not complete a losing repetition") {
  // Red is far behind, and one more check would bring the position up for the third time.
  const std::vector<std::string> moves{"a8a9", "d9d8", "a9a8", "d8d9", "a8a9", "d9d8", "a9a8", "d8d9"};
  const Game game("3k5/R8/9/9/9/7rr/9/4B4/4A4/2BAK4 w", moves);
  CHECK(to_text(best_line(game, 4).move) != "a8a9");
  // For Black, the answer that repeats wins.
  const Game before("3k5/R8/9/9/9/7rr/9/4B4/4A4/2BAK4 w", std::span(moves).first(7));
  CHECK(best_line(before, 4).score == rule_win_score - 1);
}

TEST_CASE("a quiet move that threatens mate is found at once, however far behind its side is") {
  Searcher searcher(2, embedded_network());
  const Game game(parse_fen("3ak1b2/4a4/9/5P3/5R3/9/9/9/3pp1p2/5K1R1 b"));
  CHECK(search(searcher, game, {.nodes = 3000}).lines[0].score == mate_score - 3);
}

TEST_CASE("a lone knight may not pass its way out of a zugzwang") {
  Searcher searcher(2, embedded_network());
  const Game game(parse_fen("9/4P4/5kn2/6N2/9/9/9/9/4K4/9 w"));
  CHECK(search(searcher, game, {.nodes = 50'000}).lines[0].score == mate_score - 7);
}

TEST_CASE("short mates with a quiet key take few nodes" * doctest::skip(!has_public_data())) {
  Searcher searcher(2, embedded_network());
  const auto solves = [&](const std::string& fen, std::uint64_t nodes) {
    searcher.forget();
    const int score = search(searcher, Game(parse_fen(fen)), {.nodes = nodes}).lines[0].score;
    return is_mate(score) && score > 0;
  };
  int quickly = 0;
  for (auto& row : read_table(public_data("xiangqi/short-mates.tsv"))) {
    INFO(row["fen"]);
    const bool solved = solves(row["fen"], 10'000);
    quickly += solved;
    CHECK((solved || solves(row["fen"], 50'000)));
  }
  CHECK(quickly >= 56);
}

TEST_CASE("the search sees the no-capture limit") {
  CHECK(best_line(Game(parse_fen("2baka3/9/4b4/9/9/9/9/9/RR7/3K5 b - - 98 90")), 5).score == 0);
}

TEST_CASE("won endings are converted within the move limit") {
  CHECK(played_out("3aka3/9/9/9/9/9/9/9/R8/3K5 w", 20'000) == "1-0");
  CHECK(played_out("2b1k1b2/9/9/9/9/9/9/9/R8/3K5 w", 20'000) == "1-0");
  CHECK(played_out("4k4/9/9/9/9/9/P8/9/9/1N1K5 w", 20'000) == "1-0");
}

TEST_CASE("a composed draw, with pawns at both palaces, is not taken for a win") {
  Searcher searcher(8, embedded_network());
  const Game game(parse_fen("4k4/3P1P3/1r7/1P4p2/2N6/9/8P/B3pA3/9/4K4 b"));
  CHECK(std::abs(search(searcher, game, {.nodes = 100'000}).lines.at(0).score) < 200);
}

TEST_CASE("a game that has gone on past the no-capture limit is searched as going on") {
  const Game game(parse_fen("3ak1b2/4a4/4bn3/9/2R6/7r1/9/2N1B4/4A4/3AK1B2 w - - 104 90"));
  const RootMove best = best_line(game, 6);
  CHECK(best.line.moves().size() > 2);
  CHECK(see_at_least(game.position(), best.move, 0));
  CHECK(best_line(Game(parse_fen("2baka3/9/4b4/9/9/9/9/9/RR7/3K5 w - - 104 90")), 6).score > 1000);
}

TEST_CASE("of moves that all draw by the limit, the best one for going on is played") {
  // The knight attacks the rook, which has no capture.
  for (const int plies : {96, 98, 99}) {
    Game game(parse_fen(formatted("2bakab2/9/2n6/p8/1R7/9/9/9/4A4/2BAK4 w - - {} 90", plies)));
    const RootMove best = best_line(game, 6);
    CHECK(see_at_least(game.position(), best.move, 0));
    game.make(best.move);
    for (const Move reply : legal_moves(game.position())) CHECK(game.position().is_empty(reply.to()));
  }
}

TEST_CASE("a search that is cut short ends on a whole line or on a bound") {
  Searcher searcher(2, embedded_network());
  const Game game(parse_fen("3ak4/4a4/4b4/9/9/9/2N6/9/R8/3K5 w"));
  for (std::uint64_t nodes = 9000; nodes < 15'000; nodes += 307) {
    searcher.forget();
    const RootMove best = search(searcher, game, {.nodes = nodes}).lines[0];
    CHECK((best.line.moves().size() > 1 || best.is_lower_bound));
  }
}

TEST_CASE("a bias changes the choice and not the score") {
  Searcher searcher(2, embedded_network());
  const Game game;
  const MoveList moves = legal_moves(game.position());
  std::vector<int> biases(moves.size(), -2000);
  biases[std::ranges::find(moves, parse_move("e0e1")) - moves.begin()] = 0;
  const RootMove best = searcher.search(game, moves, {}, {.depth = 6}, SearchControl(), {}, biases).lines[0];
  CHECK(to_text(best.move) == "e0e1");
  CHECK(std::abs(best.score) < 400);
}

TEST_CASE("the lowest level varies its play, and gives no rook to a side that attacks none") {
  // Either rook could step in front of a pawn or a knight.
  const Game game(parse_fen("2bakab2/9/2n3n2/p1p1p1p1p/9/1R5R1/9/9/4A4/2BAK4 w"));
  const MoveList moves = legal_moves(game.position());
  Searcher searcher(1, embedded_network());
  Random random(7);
  const Level level(800);
  std::set<int> played;
  for (int trial = 0; trial < 100; ++trial) {
    const auto biases = level.biases(game.position(), moves, random);
    const Move move = searcher.search(game, moves, {}, level.narrowed({}), SearchControl(), {}, biases).lines[0].move;
    CHECK(see_at_least(game.position(), move, -200));
    played.insert(move.code());
  }
  CHECK(played.size() > 5);
}

TEST_CASE("no step of 50 Elo more than doubles a level's nodes") {
  for (int elo = 800; elo < 4800; elo += 50) {
    const auto nodes = [](int any) { return Level(any).narrowed({}).soft_nodes.value(); };
    CHECK(nodes(elo + 50) >= nodes(elo));
    CHECK(nodes(elo + 50) <= 2 * nodes(elo));
  }
}
