#include <doctest/doctest.h>

#include "protocol/games/checkers_referee.h"
#include "protocol/games/wording.h"
#include "tests/support/checkers_positions.h"
#include "tests/support/errors.h"

namespace yueqi::checkers {
namespace {

std::unique_ptr<Referee> after_moves(const char* armies, std::string_view moves, const RuleSettings& rules = {},
                                     const std::string& fen = "") {
  const auto words = split_words(moves);
  return referee_at({"checkers", armies}, {fen, {words.begin(), words.end()}}, rules);
}

TEST_CASE("an army that resigns leaves the board and passes, and the last one left wins") {
  const auto referee = after_moves("3", "resign");
  CHECK_FALSE(referee->verdict().over);
  CHECK(referee->seat_count() == 3);
  CHECK(referee->fen().starts_with("./../.../..../"));
  CHECK(referee->fen().ends_with(" 3 resigned=1"));
  for (int turn = 0; turn < 2; ++turn) referee->play(referee->legal_moves().at(0));
  CHECK(referee->legal_moves() == std::vector<std::string>{"pass"});
  CHECK(testing::contains(testing::error_of([&] { referee->play("resign"); }), "army 1 has resigned"));
  CHECK(ruling_of(after_moves("3", "resign resign")->verdict()).english() ==
        "Army 5 wins, as the others have resigned");
  CHECK(after_moves("3", "resign resign")->legal_moves().empty());
  CHECK(testing::contains(testing::error_of([] { after_moves("2", "resign"); }), "three armies or more"));
}

TEST_CASE("resigners come last, never win at the move limit, and take their partners with them") {
  CHECK(after_moves("4", "resign resign resign", {.places = true})->verdict().places == std::vector{4, 3, 2, 1});
  CHECK(after_moves("3", "resign cdcc c6c8", {.move_limit = 1})->verdict().result == "5");
  const RuleSettings pairs{.teams = parse_teams("1+4,2+5")};
  CHECK(after_moves("4", "resign", pairs)->verdict().result == "2+5");
  const std::string fen = to_fen(testing::position_with({{1, "c9"}, {2, "b7"}, {4, "87"}, {5, "88"}}));
  CHECK(after_moves("4", "c9d9 b7b8 resign", pairs, fen)->verdict().result == "2+5");
}

TEST_CASE("a FEN's resigners must be possible") {
  const std::string board = to_fen(testing::position_with({{1, "88"}, {4, "89"}}));
  const auto error = [&](const char* list, const RuleSettings& rules = {}) {
    return testing::error_of([&] { after_moves("", "", rules, board + " resigned=" + list); });
  };
  CHECK(error("2") == "no error");
  CHECK(testing::contains(error("4"), "has men"));
  CHECK(testing::contains(error("2", {.teams = parse_teams("1+2")}), "without its partner"));
}

TEST_CASE("random games with resignations keep their FEN, their move limit and a search that fits them") {
  Random random(11);
  const auto player = make_player({"checkers"}, {.hash_megabytes = 1});
  int searches = 0;
  for (int round = 0; round < 24; ++round) {
    const RuleSettings rules{
        .move_limit = 6, .teams = parse_teams(round % 3 == 0 ? "1+3" : ""), .places = round % 2 == 0};
    CheckersReferee referee(std::to_string(3 + round % 4), rules);
    while (!referee.verdict().over) {
      const std::vector<std::string> moves = referee.legal_moves();
      const bool resigns = random.below(8) == 0 && !referee.has_retired(referee.seat_to_move());
      referee.play(resigns ? "resign" : moves[random.below(moves.size())]);
      const Position& position = referee.game().position();
      REQUIRE(parse_fen(referee.fen(), referee.game().rules()).position.key() == position.key());
      if (position.resigners().empty() || referee.verdict().over) continue;
      if (!position.has_resigned(position.mover())) {
        int turns_left = 0;
        Army army = position.mover();
        for (int ply = 0; ply < referee.game().plies_to_limit(); ++ply, army = position.after(army))
          turns_left += position.has_resigned(army) ? 0 : 1;
        CHECK(referee.remaining_game().plies_to_limit() == turns_left);
      }
      SearchControl control;
      const Line line = player->search(referee, {.nodes = 50}, control, {}).lines.at(0);
      REQUIRE(std::ssize(line.chances) == referee.seat_count());
      CHECK(line.chances[position.seat_of(position.resigners()[0])] == 0);
      const auto followed = referee.clone();
      for (const std::string& move : line.moves) followed->play(move);
      ++searches;
    }
  }
  CHECK(searches > 100);
}

}  // namespace
}  // namespace yueqi::checkers
