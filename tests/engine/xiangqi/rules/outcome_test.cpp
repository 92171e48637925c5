#include "engine/xiangqi/rules/outcome.h"

#include <doctest/doctest.h>

#include "tests/engine/xiangqi/rules/played.h"

using namespace yueqi;
using namespace yueqi::xiangqi;
using namespace yueqi::testing;

TEST_CASE("a repetition counts at its third occurrence") {
  CHECK(verdict(played(start_fen, "b0c2 b9c7 c2b0 c7b9")) == "* Red is to move");
  CHECK(verdict(played(start_fen, "b0c2 b9c7 c2b0 c7b9", 2)).starts_with("1/2-1/2 third repetition"));
}

TEST_CASE("perpetual check loses") {
  CHECK(verdict(played("3k5/R8/9/9/9/9/9/9/9/5K3 w", "a8a9 d9d8 a9a8 d8d9", 2)) == "0-1 Red checks on every move");
}

TEST_CASE("chasing is an offence only against an unprotected or higher piece") {
  constexpr const char* rook_follows = "a3b3 b7a7 b3a3 a7b7";
  CHECK(verdict(played("3k5/9/1c7/9/9/9/R8/9/9/5K3 w", rook_follows, 2)) ==
        "0-1 Red chases the cannon on b7 on every move");
  CHECK(verdict(played("3k5/9/1c6r/9/9/9/R8/9/9/5K3 w", rook_follows, 2)).starts_with("1/2-1/2"));
  // The rooks could take each other: an offer to exchange.
  CHECK(verdict(played("3k5/9/1r7/9/9/9/R8/9/9/5K3 w", rook_follows, 2)).starts_with("1/2-1/2"));
  // The protector is pinned to its king by the other rook.
  CHECK(verdict(played("3k5/9/1c1r5/9/9/9/R8/9/3R5/5K3 w", rook_follows, 2)).starts_with("0-1 Red chases the cannon"));
  // A cannon may not chase a rook, protected or not.
  CHECK(verdict(played("3k5/9/1r6r/9/PP7/9/9/9/C8/5K3 w", "a1b1 b7a7 b1a1 a7b7", 2)) ==
        "0-1 Red chases the rook on b7 on every move");
  // A pawn may chase.
  CHECK(verdict(played("3k5/9/1c7/P8/9/9/9/9/9/5K3 w", "a6b6 b7a7 b6a6 a7b7", 2)).starts_with("1/2-1/2"));
}

TEST_CASE("under the computer rule a check in the window cancels the chase") {
  // The rook chases the cannon, which once in each loop checks over the advisor and is blocked by that same rook.
  const Game game = played("3k5/9/9/9/9/9/9/9/c8/1R1AK4 w", "b0b1 a1a0 b1b0 a0a1", 2);
  CHECK(verdict(game) == "0-1 Red chases the cannon on a1 on every move");
  CHECK(verdict(game, {RepetitionRule::computer}).starts_with("1/2-1/2"));
}

TEST_CASE("the no-capture limit") {
  const Game game = played("3k5/9/9/9/9/9/9/9/R8/5K3 w - - 99 80", "a1a2");
  CHECK(verdict(game) == "1/2-1/2 50 rounds without a capture");
  CHECK(verdict(game, {RepetitionRule::asian, 120}).starts_with("*"));
  CHECK(verdict(game, {RepetitionRule::asian, 0}).starts_with("*"));
  CHECK(verdict(played("3k5/9/9/9/9/9/9/9/R8/4K4 w - - 99 80", "a1d1")) == "1-0 Black is checkmated");
  // Of sixteen checks only ten count, with their replies.
  CHECK(played("3k5/R8/9/9/9/9/9/9/9/5K3 w", "a8a9 d9d8 a9a8 d8d9", 8).no_capture_plies() == 20);
  CHECK(played("3k5/9/9/9/9/p8/9/9/R8/5K3 w - - 40 30", "a1a4").no_capture_plies() == 0);
}

TEST_CASE("a no-capture limit in plies takes the place of the rounds") {
  const Game game = played("3k5/9/9/9/9/9/9/9/R8/5K3 w - - 6 80", "a1a2");
  CHECK(verdict(game, {.no_capture_ply_limit = 7}) == "1/2-1/2 7 plies without a capture");
  CHECK(verdict(game, {.no_capture_ply_limit = 8}).starts_with("*"));
  CHECK(verdict(game, {.no_capture_ply_limit = 0}).starts_with("*"));
}

TEST_CASE("a loop counts at once inside a search's tree, and a solver sees only the plies it knows") {
  const Game once = played("3k5/R8/9/9/9/9/9/9/9/5K3 w", "a8a9 d9d8 a9a8 d8d9");
  CHECK(judge(once, {}, Scope::of_search(5)).winner == Side::black);
  CHECK_FALSE(judge(once, {}, Scope::of_search(4)).is_over());
  const Game twice = played("3k5/R8/9/9/9/9/9/9/9/5K3 w", "a8a9 d9d8 a9a8 d8d9", 2);
  CHECK(judge(twice, {}, Scope::of_search(1)).winner == Side::black);
  CHECK(judge(twice, {}, Scope::of_solver(5)).winner == Side::black);
  CHECK_FALSE(judge(twice, {}, Scope::of_solver(4)).is_over());
}

TEST_CASE("a search is told of a mate only at the no-capture limit") {
  CHECK_FALSE(judge(played("3k5/9/9/9/9/9/9/9/R8/4K4 w", "a1d1"), {}, Scope::of_search(1)).is_over());
  CHECK(judge(played("3k5/9/9/9/9/9/9/9/R8/4K4 w - - 99 80", "a1d1"), {}, Scope::of_search(1)).is_mate());
}

TEST_CASE("guards alone draw") {
  CHECK(judge(played("2bak4/9/9/9/9/9/9/9/4A4/4K4 w", "")).cause == Outcome::Cause::no_attackers);
}
