#include <doctest/doctest.h>

#include <numeric>

#include "engine/checkers/eval/forecaster.h"
#include "engine/checkers/search/searcher.h"
#include "tests/support/checkers_bots.h"
#include "tests/support/checkers_positions.h"

using namespace yueqi;
using namespace yueqi::checkers;
using namespace yueqi::testing;

namespace {

Searcher multiplayer_searcher(std::size_t megabytes = 1) {
  return {megabytes, {.network = Network::embedded(), .multiplayer_network = MultiplayerNetwork::embedded()}};
}

Line best_line(const Game& game, std::uint64_t nodes) {
  return multiplayer_searcher().search(game, {.nodes = nodes}, SearchControl()).lines.at(0);
}

// Every army is played by one searcher. `check` sees each line before its move is made.
template <typename Check>
Game played_out(const char* seats, const Rules& rules, Searcher searcher, const Check& check) {
  Game game(parse_seats(seats), rules);
  while (!judge(game).is_over()) {
    const Line line = searcher.search(game, {.nodes = 200}, SearchControl()).lines.at(0);
    check(game, line);
    play(game, line.moves[0]);
  }
  return game;
}

}  // namespace

TEST_CASE("at the start no army is far ahead") {
  for (const char* seats : {"2", "2,4", "3", "4", "6"}) {
    const Line line = best_line(Game(parse_seats(seats), {}), 3000);
    INFO(std::string(seats));
    REQUIRE(line.chances.size() == parse_seats(seats).size());
    const int even = 1000 / static_cast<int>(line.chances.size());
    for (const int chance : line.chances) CHECK(std::abs(chance - even) < even / 2);
    CHECK(std::abs(line.score.value) < 150);
  }
}

TEST_CASE("the chances add up all through a game, and end with its winner") {
  for (const char* seats : {"2", "1,2", "3", "6"}) {
    std::vector<int> last;
    const Game game = played_out(seats, {}, multiplayer_searcher(), [&](const Game&, const Line& line) {
      last = line.chances;
      CHECK(std::abs(std::accumulate(last.begin(), last.end(), 0) - 1000) <= 3);
    });
    const Outcome outcome = judge(game);
    REQUIRE(outcome.cause == Outcome::Cause::finished);
    CHECK(last.at(game.position().seat_of(outcome.winner.value_or(Army::one))) > 900);
  }
}

TEST_CASE("partners share a chance, and a team plays until it is in") {
  const Game game =
      played_out("4", {.teams = parse_teams("1+4,2+5")}, multiplayer_searcher(), [](const Game&, const Line& line) {
        CHECK(line.chances.at(0) == line.chances.at(2));
        CHECK(std::abs(line.chances.at(0) + line.chances.at(1) - 1000) <= 1);
      });
  CHECK(judge(game).cause == Outcome::Cause::finished);
  CHECK(std::popcount(judge(game).winners()) == 2);
}

TEST_CASE("a game for places is played to its end, with or without the network") {
  const auto check = [](const Game& game, const Line& line) {
    const Position& position = game.position();
    if (position.retired() != 0) CHECK(line.chances.at(position.seat_of(position.finishers()[0])) == 1000);
    CHECK((line.moves[0] == "pass") == position.is_retired(position.mover()));
  };
  CHECK(played_out("4", {.places = true}, multiplayer_searcher(), check).position().finishers().size() == 3);
  CHECK(played_out("3", {.places = true}, Searcher(1, {}), check).position().finishers().size() == 2);
}

TEST_CASE("the multiplayer search repeats itself, and goes on when its tree is full") {
  const Game game(parse_seats("4"), {});
  const Report report = multiplayer_searcher().search(game, {.nodes = 60'000}, SearchControl());
  CHECK(report.nodes >= 60'000);
  CHECK(report.nodes < 60'100);
  CHECK(report.lines.at(0).moves.size() > 4);
  CHECK(best_line(game, 5000).moves == best_line(game, 5000).moves);

  Searcher shared = multiplayer_searcher(0);
  shared.set_threads(3);
  CHECK(shared.search(game, {.nodes = 30'000, .multi_pv = 2}, SearchControl()).lines.size() == 2);
}

TEST_CASE("among many armies a finishing move wins, but not while a partner is out") {
  const Fen fen{position_with({{1, "c9 44"}, {2, "4c c5"}, {4, nine_in_bottom}, {5, "c4 4b"}})};
  const Line line = best_line(Game(fen, {}), 3000);
  CHECK(line.score.mate_plies == 1);
  CHECK(line.chances == std::vector{1000, 0, 0, 0});
  CHECK_FALSE(best_line(Game(fen, {.teams = parse_teams("1+4")}), 3000).score.mate_plies);
}

TEST_CASE("a forecast along a path is that of a fresh look, from any corner") {
  const Rules rules;
  const auto network = MultiplayerNetwork::embedded();
  Game game(parse_seats("4"), rules);
  Forecaster from_start(Classic::embedded(), network.get(), game.position(), rules);
  std::vector<Move> path;
  while (path.size() < 41) game.make(path.emplace_back(greedy_move(game)));
  const Forecast forecast = from_start.forecast(game.position(), path);

  Position turned;
  for (const Army army : game.position().seats()) {
    for (const Cell cell : game.position().men(army)) turned.place(clockwise(army, 1), from_view(Army::two, cell));
  }
  turned.set_mover(clockwise(game.position().mover(), 1));
  const Forecast fresh = Forecaster(Classic::embedded(), network.get(), turned, rules).forecast(turned);
  for (const Army army : game.position().seats()) CHECK(fresh[clockwise(army, 1)] == forecast[army]);
}
