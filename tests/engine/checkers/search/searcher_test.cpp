#include "engine/checkers/search/searcher.h"

#include <doctest/doctest.h>

#include <set>

#include "tests/support/checkers_bots.h"
#include "tests/support/checkers_positions.h"

using namespace yueqi;
using namespace yueqi::checkers;
using namespace yueqi::testing;

namespace {

Searcher make_searcher(int level = Level::strongest, std::uint64_t seed = 1) {
  return {1,
          {.network = Network::embedded(),
           .level = level,
           .seed = seed,
           .multiplayer_network = MultiplayerNetwork::embedded()}};
}

Report think(const Position& position, const Limits& limits, const Rules& rules = {}) {
  return make_searcher().search(Game(Fen{position}, rules), limits, SearchControl());
}

// The searcher plays `army`, and `rival` all others.
template <typename Rival>
Outcome play_out(Game game, Searcher& searcher, Army army, const Rival& rival, std::uint64_t nodes = 300) {
  while (!judge(game).is_over()) {
    if (game.position().mover() == army) {
      play(game, searcher.search(game, {.nodes = nodes}, SearchControl()).lines.at(0).moves.at(0));
    } else {
      game.make(rival(game));
    }
  }
  return judge(game);
}

Move greedy(const Game& game) { return greedy_move(game); }

}  // namespace

TEST_CASE("checkers lines are legal and distinct in any position, under any rules and at any level") {
  Random random(7);
  int searched = 0;
  for (int trial = 0; trial < 90; ++trial) {
    Rules rules = random_rules(random);
    rules.places = random.below(3) == 0;
    if (random.below(3) == 0) rules.teams = parse_teams("1+3,2+5");
    const char* seats = std::array{"1", "2", "3,6", "2,4", "3", "6"}[trial % 6];
    const Game game(Fen{scattered(seats, random, rules, trial % 5 == 0 ? 3 : full_army)}, rules);
    if (judge(game).is_over()) continue;
    ++searched;
    INFO(to_fen(game.position()), " trial ", trial);
    const Report report =
        make_searcher(trial % 4 == 0 ? trial % 20 : 20).search(game, {.nodes = 1500, .multi_pv = 3}, SearchControl());
    REQUIRE_FALSE(report.lines.empty());
    std::set<std::string> first_moves;
    for (const Line& line : report.lines) {
      Game replay = game;
      CHECK_NOTHROW(play(replay, join(line.moves)));
      CHECK(first_moves.insert(line.moves.at(0)).second);
      // Weak levels choose by more than the score.
      if (trial % 4 != 0) CHECK(line.score.value <= report.lines[0].score.value);
    }
  }
  CHECK(searched > 45);
}

TEST_CASE("a checkers search that was stopped beforehand still has a move") {
  SearchControl control;
  control.stop();
  for (const char* seats : {"1", "2", "6"}) {
    CHECK(make_searcher().search(Game(parse_seats(seats), {}), {.infinite = true}, control).lines.size() == 1);
  }
}

TEST_CASE("search_moves and banned_moves bind the race solver and the tree alike") {
  for (const char* seats : {"1", "2", "3"}) {
    const Limits limits{
        .depth = 3, .multi_pv = 4, .search_moves = {"3444", "3545", "nonsense"}, .banned_moves = {"3545"}};
    const Report report = think(start_position(parse_seats(seats)), limits);
    REQUIRE(report.lines.size() == 1);
    CHECK(report.lines[0].moves[0] == "3444");
  }
}

TEST_CASE("a checkers search by nodes repeats itself and keeps to its limit") {
  const Report first = think(start_position(parse_seats("2")), {.nodes = 5000});
  CHECK(first.nodes >= 5000);
  CHECK(first.nodes < 5200);
  CHECK(think(start_position(parse_seats("2")), {.nodes = 5000}).lines[0].moves == first.lines[0].moves);
}

TEST_CASE("checkers threads share one search") {
  Searcher searcher = make_searcher();
  searcher.set_threads(3);
  for (const char* seats : {"2", "3"})
    CHECK(searcher.search(Game(parse_seats(seats), {}), {.depth = 4}, SearchControl()).lines.at(0).depth == 4);
}

TEST_CASE("the search proves a win, and has no move after it") {
  Position position = position_with({{1, std::string("b9 ") + nine_in_bottom}, {4, "44 45 46 47 48 55 56 57 66 67"}});
  CHECK(think(position, {.mate = 2}).lines.at(0).score.mate_plies == 3);
  position.make(move_named("b9c9"));
  CHECK(think(position, {.mate = 2}).lines.at(0).score.mate_plies == -2);
  position.shift(Army::one, move_named("c9d9"));
  CHECK(think(position, {.depth = 2}).lines.empty());
}

TEST_CASE("a race is scored by its margin in moves") {
  const Position position =
      position_with({{1, std::string("b9 ") + nine_in_bottom}, {4, std::string("77 ") + nine_in_top}});
  const Score score = think(position, {.depth = 6}).lines.at(0).score;
  CHECK(score.value == 250);
  CHECK_FALSE(score.mate_plies);
}

TEST_CASE("a searcher that is shut in passes") {
  CHECK(think(position_with({{1, "04"}, {4, "14 15 24 26 88"}}), {.depth = 3}).lines.at(0).moves[0] == "pass");
}

TEST_CASE("the searcher plays for progress at the move limit") {
  const Position position = position_with({{1, "44 54"}, {4, "cc bb"}});
  Game game(Fen{position, 1}, {.move_limit = 1});
  CHECK(make_searcher().search(game, {.depth = 3}, SearchControl()).lines.at(0).score.mate_plies == 1);
}

TEST_CASE("an army alone keeps its plan when later searches are tiny") {
  Searcher searcher = make_searcher();
  Game game(parse_seats("3,"), {});
  for (Limits limits{.depth = 9}; !judge(game).is_over(); limits = {.nodes = 1}) {
    play(game, searcher.search(game, limits, SearchControl()).lines.at(0).moves[0]);
  }
  CHECK(game.plies() == 27);
}

TEST_CASE("the searcher beats greedy movers and a wall") {
  Searcher searcher = make_searcher();
  CHECK(play_out(Game(parse_seats("2"), {}), searcher, Army::four, greedy).winner == Army::four);
  CHECK(play_out(Game(parse_seats("2,4"), {}), searcher, Army::four, greedy).winner == Army::four);
  CHECK(play_out(Game(parse_seats("3"), {}), searcher, Army::five, greedy).winner == Army::five);
  const Outcome walled = play_out(Game(parse_seats("2"), {}), searcher, Army::four, wall_move);
  CHECK(walled.cause == Outcome::Cause::move_limit);
  CHECK(walled.winner == Army::four);
}

TEST_CASE("weak checkers levels finish, and lose to stronger ones") {
  for (const int level : {0, 6, 12}) {
    Searcher weak = make_searcher(level);
    CHECK(play_out(Game(parse_seats("1"), {}), weak, Army::one, greedy).cause == Outcome::Cause::finished);
    Searcher strong = make_searcher(level + 8);
    const auto weak_move = [&](const Game& game) {
      return move_named(weak.search(game, {}, SearchControl()).lines.at(0).moves[0]);
    };
    CHECK(play_out(Game(parse_seats("2"), {}), strong, Army::four, weak_move, 2000).winner == Army::four);
  }
}

TEST_CASE("the lowest checkers level loses most games to greedy play") {
  int wins = 0;
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    Searcher weakest = make_searcher(0, seed);
    wins += play_out(Game(parse_seats("3"), {}), weakest, Army::one, greedy).winner == Army::one ? 1 : 0;
  }
  CHECK(wins <= 4);
}

TEST_CASE("a checkers line ends where a small army wins") {
  const Game start(parse_fen("./../.../..../.......4...../............/.........../........../........./........../"
                             ".........../...2......../.....1......./..../.../../. 1"),
                   {});
  Game game = start;
  const Report report = make_searcher().search(start, {.depth = 4}, SearchControl());
  for (const std::string& move : report.lines.at(0).moves) {
    CHECK(!judge(game).is_over());
    play(game, move);
  }
  CHECK(judge(game).is_over());
}
