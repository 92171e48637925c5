// House rules, teams and places in `play`.
#include <doctest/doctest.h>

#include "engine/base/files.h"
#include "tests/support/checkers_positions.h"
#include "tests/tools/play/seat.h"

namespace yueqi::play {
namespace {

using testing::contains;

struct Family : testing::Seat {
  std::string start(const char* variant, const RuleSettings& rules, const std::string& script,
                    const std::string& fen = "", const char* people = "all") {
    return run(script, {.variant = variant, .fen = fen, .local = {.people = people}, .house_rules = rules});
  }
  Record newest() const { return saved(session.history().names().at(0)); }
};

TEST_CASE("a long hop needs its rule, which the saved game keeps") {
  CHECK(contains(Family().start("checkers", {}, "3444\ndccc\n2464\n"), "Error: illegal move"));
  Family seat;
  const RuleSettings rules{.corners = RuleSettings::Corners::closed, .goal_lock = true, .long_hops = true};
  CHECK_FALSE(contains(seat.start("checkers", rules, "3444\ndccc\n2464\n"), "Error"));
  CHECK(seat.newest().rules == rules);
  CHECK(contains(seat.run("new\n", {.resume = true}), "Rules: corners=closed goal-lock=true long-hops=true"));
  CHECK(seat.session.move_history().rules() == rules);
  CHECK(seat.start("xiangqi", {.long_hops = true}, "") == "long-hops=true is for checkers; give --variant checkers");
}

TEST_CASE("flags give rules to a record that states none, and never change a saved game's") {
  Family seat;
  const std::string record = path_text(seat.folder / "plain.pgn");
  write_file_atomically(record, "[Variant \"checkers\"]\n1. 3444 dccc 2. 2464 *\n");
  CHECK(contains(seat.run("", {.load = record}), "move 3: illegal move"));
  CHECK(contains(seat.run("save mine\n", {.load = record, .house_rules = {.long_hops = true}}), "Saved as"));
  CHECK(seat.saved("mine").rules.long_hops);
  CHECK(contains(seat.run("", {.load = "mine", .house_rules = {.goal_lock = true}}), "rules of its own"));
}

TEST_CASE("play goes on for places, passes for those who have finished, and undoes past the passes") {
  Family seat;
  const std::string fen = to_fen(testing::position_with({{1, "c9"}, {2, "b7"}, {4, "47"}}));
  const std::string text = seat.start("checkers", {.places = true}, "c9d9\nb7b8\n4757\nb8b7\nundo\nundo\n", fen);
  CHECK(contains(text, "5. Army 2 plays b8b7"));
  CHECK(contains(text, "Army 2 is to move; the order so far is 1"));
  CHECK(seat.newest().line().moves == std::vector<std::string>{"c9d9", "b7b8"});
  CHECK(contains(seat.run("4737\n", {.resume = true}), "Game over: the armies have finished in the order 1, 4, 2"));

  // A game may start after an army has finished.
  const std::string late = referee_at({"checkers"}, {fen, {"c9d9"}}, {.places = true})->fen();
  CHECK_FALSE(contains(seat.start("checkers", {.places = true}, "0\n0\ncomment Late\nedit\ncancel\n", late), "Error"));
  CHECK(seat.newest().fen() == late);
}

TEST_CASE("teams must be at the table, are saved, and end with their seating") {
  Family seat;
  const RuleSettings rules{.teams = parse_teams("1+4,2+5")};
  CHECK(contains(seat.start("checkers 3", rules, ""), "which does not play in this game"));
  CHECK(contains(seat.start("checkers 4", rules, "3444\nhint\n"), "Chance to win: Team 1+4 "));
  CHECK(seat.newest().rules == rules);
  seat.run("new\n", {.resume = true});
  CHECK(seat.session.move_history().rules() == rules);
  seat.run("new checkers 6\n", {.resume = true});
  CHECK(seat.session.move_history().rules().teams.empty());
}

}  // namespace
}  // namespace yueqi::play
