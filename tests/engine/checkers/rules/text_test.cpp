#include <doctest/doctest.h>

#include "tests/support/checkers_positions.h"
#include "tests/support/errors.h"

using namespace yueqi;
using namespace yueqi::checkers;
using namespace yueqi::testing;

namespace {

std::string move_error(const Position& position, std::string_view move, const Rules& rules = {}) {
  return error_of([&] { parse_legal_move(position, rules, move); });
}

std::string fen_error(const std::string& fen, const Rules& rules = {}) {
  return error_of([&] { parse_fen(fen, rules); });
}

}  // namespace

TEST_CASE("every checkers move reads back from its ends and from its chain") {
  Random random(3);
  for (int trial = 0; trial < 60; ++trial) {
    const Rules rules = random_rules(random);
    const Position position = scattered("4", random, rules);
    for (const Move move : legal_moves(position, rules)) {
      std::vector<std::string> cells;
      for (const Cell cell : path_of(position, rules, move)) cells.push_back(to_text(cell));
      for (const std::string& text : {to_text(move), join(cells, ""), join(cells, "-")}) {
        CHECK(parse_legal_move(position, rules, text) == move);
      }
    }
  }
}

TEST_CASE("an illegal checkers move is refused with its reason") {
  const Position start = start_position(parse_seats("2"));
  CHECK(contains(move_error(start, "8889"), "there is no man on 88"));
  CHECK(contains(move_error(start, "DCCC"), "belongs to army 4, and army 1 is to move"));
  CHECK(contains(move_error(start, "2434"), "34 is occupied"));
  CHECK(contains(move_error(start, "3488"), "no step or chain of hops leads from 34 to 88"));
  CHECK(contains(move_error(start, "344454"), "there is no hop from 34 to 44"));
  CHECK(contains(move_error(start, "244424"), "may not end where it began"));
  CHECK(contains(move_error(start, "3433"), "33 is not on the board"));
  CHECK(contains(move_error(start, "pass"), "only an army with no move may pass"));
  for (const char* text : {"", "34", "344", "34-", "-3444", "34--44", "h2e2"})
    CHECK(contains(move_error(start, text), "cannot read"));
  CHECK(contains(move_error(position_with({{1, "44"}}), "4443", {.corners = Rules::Corners::pass}), "side corner"));
  CHECK(contains(move_error(position_with({{1, "dc"}}), "dccc", {.goal_lock = true}), "may not leave its goal"));
  const std::vector<std::string> moves = {"3444", "3545"};
  CHECK(error_of([&] { Game(parse_seats("2"), {}, "", moves); }).starts_with("move 2: illegal move"));
}

TEST_CASE("a bad checkers FEN is refused with its reason") {
  const std::string good = to_fen(start_position(parse_seats("2")));
  const std::string board = good.substr(0, good.size() - 2);
  CHECK(parse_fen(good + " 17").plies == 17);
  CHECK(contains(fen_error(" "), "empty"));
  CHECK(contains(fen_error(good.substr(2)), "17 rows, not 16"));
  CHECK(contains(fen_error("." + good), "row 0 has 2 cells and needs 1"));
  CHECK(contains(fen_error("7" + good.substr(1)), "cell 04"));
  CHECK(contains(fen_error("4" + good.substr(1)), "army 4 has more than ten men"));
  CHECK(contains(fen_error(board), "the army to move is missing"));
  CHECK(contains(fen_error(board + " w"), "not a number from 1 to 6"));
  CHECK(contains(fen_error(board + " 2"), "army 2 is to move but has no men"));
  CHECK(contains(fen_error(good + " -1"), "not a count of plies"));
  CHECK(contains(fen_error(good + " 1 1"), "unexpected"));
  CHECK(contains(fen_error(std::string(5000, '.')), "longer than"));
  CHECK(contains(fen_error(to_fen(position_with({{1, "40"}})), {.corners = Rules::Corners::closed}), "side corner"));
}

TEST_CASE("seats are a count or a list") {
  CHECK(parse_seats("3") == std::vector{Army::one, Army::three, Army::five});
  CHECK(parse_seats("5") == parse_seats("1,2,3,4,5"));
  CHECK(parse_seats("4, 2") == std::vector{Army::two, Army::four});
  CHECK(parse_seats("5,") == std::vector{Army::five});
  for (const char* text : {"0", "7", "x", ",", "1,1", "1,7", "1,,2"}) {
    CHECK(error_of([&] { parse_seats(text); }).starts_with("bad "));
  }
}

TEST_CASE("the diagram is a star") {
  const std::string text = diagram(start_position(parse_seats("6")));
  CHECK(text.starts_with("0              1               04\n"));
  CHECK(contains(text, "\n4  6 6 6 6 . . . . . 2 2 2 2   40-4c\n"));
}
