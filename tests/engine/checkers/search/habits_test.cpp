#include "engine/checkers/search/habits.h"

#include <doctest/doctest.h>

#include "engine/checkers/search/random_advance.h"
#include "engine/checkers/search/searcher.h"
#include "tests/support/checkers_bots.h"
#include "tests/support/checkers_positions.h"

namespace habits_test {

using namespace yueqi;
using namespace yueqi::checkers;
using namespace yueqi::testing;

Searcher noticing_searcher(bool notices = true) {
  return {1, {.multiplayer_network = MultiplayerNetwork::embedded(), .notices_habits = notices}};
}

Line searched(Searcher& searcher, const Game& game) {
  return searcher.search(game, {.nodes = 400}, SearchControl()).lines.at(0);
}

// Army 1 searches, army 5 moves at random, and the rest are greedy.
Game mixed_table(int rounds) {
  Game game(parse_seats("4"), {});
  Searcher searcher = noticing_searcher();
  Random random(1);
  while (game.plies() < 4 * rounds) {
    const Army mover = game.position().mover();
    if (mover == Army::one) {
      play(game, searched(searcher, game).moves[0]);
    } else {
      game.make(mover == Army::five ? random_advance(game, random) : greedy_move(game));
    }
  }
  return game;
}

TEST_CASE("each army's habit shows in a dozen moves, and all start as careful") {
  HabitWatch watch;
  watch.follow(*MultiplayerNetwork::embedded(), mixed_table(12));
  CHECK(watch.habits()[Army::one] == Habit::careful);
  for (const Army army : {Army::two, Army::four}) {
    CHECK(watch.habits()[army] >= Habit::greedy);
    CHECK(watch.habits()[army] <= Habit::homebound);
  }
  CHECK(watch.habits()[Army::five] >= Habit::noisy);

  watch.follow(*MultiplayerNetwork::embedded(), Game(parse_seats("4"), {}));
  CHECK(watch.habits().values == Habits().values);
}

TEST_CASE("a search expects careless rivals to stay so, unless it is impartial or has no history") {
  const Game game = mixed_table(12);
  const Game bare(Fen{game.position(), game.plies()}, {});
  Searcher noticing = noticing_searcher();
  Searcher impartial = noticing_searcher(false);
  CHECK(searched(noticing, game).score.value > searched(impartial, game).score.value);
  CHECK(searched(noticing, bare).chances == searched(impartial, game).chances);
}

}  // namespace habits_test
