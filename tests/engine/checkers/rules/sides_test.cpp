#include "engine/checkers/rules/sides.h"

#include <doctest/doctest.h>

#include "tests/support/checkers_positions.h"
#include "tests/support/errors.h"

using namespace yueqi;
using namespace yueqi::checkers;
using namespace yueqi::testing;

namespace {

// Armies 1, 2, 4 and 5 have one man each, which is one or two steps from its goal.
Game on_four_doorsteps(const Rules& rules, std::string_view moves) {
  Position position = position_with({{1, "c9"}, {2, "b8"}, {4, "47"}, {5, "58"}});
  Game game(Fen{position}, rules);
  play(game, moves);
  return game;
}

std::string ruling_after(const Rules& rules, std::string_view moves) {
  const Game game = on_four_doorsteps(rules, moves);
  return judge(game).result() + " " + describe(judge(game), game).english();
}

}  // namespace

TEST_CASE("teams are read in any order and spacing, and bad ones are named") {
  CHECK(teams_text(parse_teams(" 5 + 2, 4+1 ,3")) == "1+4,2+5");
  CHECK(parse_teams("").empty());
  CHECK(contains(error_of([] { parse_teams("1+7"); }), "not an army"));
  CHECK(contains(error_of([] { parse_teams("1+4,"); }), "not an army"));
  CHECK(contains(error_of([] { parse_teams("1+4,4+5"); }), "twice"));
  CHECK(contains(error_of([] { parse_teams("1,4"); }), "join partners"));
}

TEST_CASE("a team wins when all its armies are in, and the first of them passes") {
  const Rules rules{.teams = parse_teams("1+4,2+5")};
  CHECK(ruling_after(rules, "c9d9") == "* Army 2 is to move");
  CHECK(ruling_after(rules, "c9d9 b8b7 4737") == "1+4 Team 1+4 has filled its goals");
  CHECK(ruling_after(rules, "c9d9 b8b7 4757 5859 pass") == "* Army 2 is to move");
  CHECK(contains(error_of([&] { ruling_after(rules, "c9d9 b8b7 4757 5859 d9da"); }), "can only pass"));
  CHECK(contains(error_of([&] { ruling_after(rules, "c9d9 b8b7 4737 5859"); }), "the game is over"));
  CHECK(ruling_after({.move_limit = 1, .teams = rules.teams}, "c9d9 b8b7 4757 5859").starts_with("1+4 the limit"));
  CHECK(ruling_after({.teams = parse_teams("1+2+4+5")}, "c9d9").starts_with("1 "));
  CHECK(ruling_after({.teams = parse_teams("1+3,2+5")}, "c9d9").starts_with("1 "));
}

TEST_CASE("partners who face each other do not finish by swapping a man") {
  const auto swapped = [](const Rules& rules) {
    Game game(
        Fen{position_with({{1, "04 14 15 24 25 26 34 35 36 c9"}, {2, "88"}, {4, "gc fb fc ea eb ec da db dc 47"}})},
        rules);
    play(game, "c9d9 8887 4737");
    return judge(game).result();
  };
  CHECK(swapped({.teams = parse_teams("1+4")}) == "*");
  CHECK(swapped({.teams = parse_teams("1+4"), .partners_fill = true}) == "1+4");
}

TEST_CASE("the men that a finished partner has left at home fill a goal") {
  // Army 2 has a man in army 4's goal, so army 4 finishes without its last man.
  Game game(
      Fen{position_with({{1, "fb fc ea eb ec d9 da db dc 88"}, {2, "04 99"}, {4, "14 15 24 25 26 34 35 36 47 gc"}})},
      {.teams = parse_teams("1+4")});
  play(game, "8887 9998");
  CHECK(game.position().retired() == 0);
  play(game, "4737");
  CHECK(judge(game).result() == "1+4");
}

TEST_CASE("a game for places goes on until one side is left") {
  const Rules rules{.places = true};
  CHECK(ruling_after(rules, "c9c8 b8b7 4737") == "* Army 5 is to move; the order so far is 4");
  CHECK(ruling_after(rules, "c9c8 b8b7 4737 5859 c8d9 b7b6") == "4 the armies have finished in the order 4, 1, 2, 5");
  CHECK(ruling_after(rules,
                     "c9d9 b8b7 4737 5857 pass b7b8 pass 5758 pass b8b7 pass 5857 pass b7b8 pass 5758 pass b8b7") ==
        "* Army 4 is to move; the order so far is 1, 4");
  CHECK(ruling_after(rules,
                     "c9d9 b8b7 4737 5857 pass b7b8 pass 5758 pass b8b7 pass 5857 pass b7b8 pass 5758 pass b8b7 "
                     "pass") == "1 third repetition; the order is 1, 4, 2 = 5");
  CHECK(ruling_after({.move_limit = 1, .places = true}, "c9d9 b8b7 4757 5868").ends_with("1, 2, 4, 5"));
}

TEST_CASE("an army stays finished when a stranger leaves its goal, and the FEN says so") {
  const Rules rules{.places = true};
  Game game(Fen{position_with({{1, "c9 88"}, {3, "55"}, {4, nine_in_bottom}})}, rules);
  play(game, "c9d9 5556 dccc");
  const std::string fen = to_fen(game.position());
  CHECK(fen.ends_with(" 1 finished=1"));
  const Game again(parse_fen(fen, rules), rules);
  CHECK(again.position().key() == game.position().key());
  CHECK(legal_moves(again.position(), rules).contains(Move::pass));
  CHECK(contains(error_of([&] { parse_fen(fen); }), "teams or places"));
  CHECK(contains(error_of([&] { parse_fen(fen + ",6", rules); }), "no man in its goal"));
}
