#include <doctest/doctest.h>

#include "tests/support/checkers_positions.h"
#include "tests/support/errors.h"

using namespace yueqi;
using namespace yueqi::checkers;
using namespace yueqi::testing;

namespace {

std::string verdict(const Position& position, std::string_view moves, const Rules& rules = {}) {
  Game game(Fen{position}, rules);
  play(game, moves);
  return judge(game).result() + " " + describe(judge(game), game).english();
}

Position both_nearly_in() {
  return position_with({{1, std::string("c9 ") + nine_in_bottom}, {4, std::string("47 ") + nine_in_top}});
}

}  // namespace

TEST_CASE("a full goal wins and ends the game") {
  CHECK(verdict(both_nearly_in(), "") == "* Army 1 is to move");
  CHECK(verdict(both_nearly_in(), "c9d9") == "1 Army 1 has filled its goal");
  CHECK(contains(error_of([] { verdict(both_nearly_in(), "c9d9 4737"); }), "the game is over"));
}

TEST_CASE("a goal may be filled by others, but not by others alone") {
  CHECK(verdict(position_with({{1, "c9 88"}, {4, nine_in_bottom}}), "c9d9").starts_with("1 "));
  CHECK(verdict(position_with({{4, "c9 88"}, {1, std::string("77 ") + nine_in_bottom}}), "c9d9").starts_with("1 "));
  CHECK(verdict(start_position(parse_seats("6")), "").starts_with("* "));
}

TEST_CASE("a short army finishes when all its men are in") {
  CHECK(verdict(position_with({{1, "c9 gc"}, {4, "88"}}), "c9d9") == "1 Army 1 has all its men in its goal");
}

TEST_CASE("the third occurrence of a checkers position draws") {
  const Position start = start_position(parse_seats("2"));
  CHECK(verdict(start, "3444 dccc 4434 ccdc").starts_with("* "));
  CHECK(verdict(start, "3444 dccc 4434 ccdc 3444 dccc 4434 ccdc") == "1/2-1/2 third repetition");
}

TEST_CASE("progress decides at the move limit") {
  const Position start = start_position(parse_seats("2"));
  CHECK(verdict(start, "3444", {.move_limit = 1}).starts_with("* "));
  CHECK(verdict(start, "3444 eccc", {.move_limit = 1}).starts_with("4 "));
  CHECK(verdict(start, "3444 dccc", {.move_limit = 1}).starts_with("1/2-1/2 "));
  CHECK(verdict(start, "3444 eccc", {.move_limit = 1, .ccerl_endings = true}).starts_with("1/2-1/2 "));
  CHECK(verdict(start, "3444 eccc", {.move_limit = 0}).starts_with("* "));
}

TEST_CASE("an army that is shut in passes, or under CCERL's rules loses") {
  const Position shut_in = position_with({{1, "04"}, {4, "14 15 24 26 88"}});
  CHECK(verdict(shut_in, "pass") == "* Army 4 is to move");
  CHECK(verdict(shut_in, "", Rules::ccerl()) == "4 Army 1 has no move");
}

TEST_CASE("CCERL gives the second army a last reply") {
  CHECK(verdict(both_nearly_in(), "c9d9", Rules::ccerl()) == "1/2-1/2 Army 4 can fill its goal with the last reply");
  CHECK(verdict(both_nearly_in(), "c9ca 4737", Rules::ccerl()).starts_with("4 "));
  CHECK(verdict(both_nearly_in(), "c9c8 4757 c8d9", Rules::ccerl()).starts_with("1 "));
}
