#include <cmath>
#include <ctime>
#include <iostream>

#include "engine/base/error.h"
#include "engine/checkers/rules/outcome.h"
#include "tools/console/progress.h"
#include "tools/rating/statistics.h"
#include "tools/train/checkers/commands.h"
#include "tools/train/checkers/contestant.h"

namespace yueqi::checkers::training {
namespace {

constexpr int opening_rounds = 3;

struct Entrant {
  Contestant contestant;
  Searcher searcher;
  std::clock_t processor_time = 0;
  int moves = 0;

  explicit Entrant(const std::string& text) : contestant(parse_contestant(text)), searcher(2, contestant.style) {}

  void new_game(std::uint64_t seed) {
    contestant.style.seed = seed;
    searcher.set_style(contestant.style);
    searcher.forget();
  }
  void play(Game& game) {
    const std::clock_t start = std::clock();
    game.make(first_move_of(contestant.think(searcher, game), game));
    processor_time += std::clock() - start;
    ++moves;
  }
  double milliseconds_a_move() const {
    return 1000.0 * static_cast<double>(processor_time) / CLOCKS_PER_SEC / std::max(moves, 1);
  }
};

struct Tally : match::Tally {
  int unfinished = 0;  // ended by repetition or by the move limit
  int plies = 0;

  void add(const Game& game, Army army) {
    const Outcome outcome = judge(game);
    ++(!outcome.winner ? draws : outcome.winner == army ? wins : losses);
    if (outcome.cause != Outcome::Cause::finished) ++unfinished;
    plies += game.plies();
  }
};

// With the 95% Wilson interval. Elo compares the first contestant with each one of its rivals.
std::string describe(const Tally& tally, int seats) {
  const match::Interval share = match::share_interval(tally.score(seats), tally.games());
  const auto elo = [&](double part) { return match::elo_of(part, seats); };
  return formatted("+{} ={} -{}: {:.1f}% ({:.1f} to {:.1f}; even is {:.1f}), Elo {:+.0f} ({:+.0f} to {:+.0f})",
                   tally.wins, tally.draws, tally.losses, 100 * tally.score(seats), 100 * share.low, 100 * share.high,
                   100.0 / seats, elo(tally.score(seats)), elo(share.low), elo(share.high));
}

}  // namespace

void run_duel(const DuelOptions& options) {
  const std::vector<Army> seats = parse_seats(options.armies);
  const int seat_count = static_cast<int>(seats.size());
  if (seat_count < 2) fail("a duel needs two armies or more");
  Entrant first(options.first);
  Entrant second(options.second);
  Tally tally;
  ProgressLine progress;
  for (int number = 0; number < options.games && !interrupted(); ++number) {
    Random random(Random(options.seed).next() + number / seat_count * 0x632BE59BD9B4E019ULL);
    Game game(seats, {});
    while (game.plies() < opening_rounds * seat_count) game.make(random_advance(game, random));
    first.new_game(random.next());
    second.new_game(random.next());
    const Army army = seats[number % seat_count];
    while (!judge(game).is_over()) (game.position().mover() == army ? first : second).play(game);
    tally.add(game, army);
    progress.show(describe(tally, seat_count));
  }
  progress.clear();
  std::cout << formatted("{}\n{} plies a game, {} games unfinished; {:.2f} and {:.2f} ms of processor time a move\n",
                         describe(tally, seat_count), tally.plies / std::max<std::int64_t>(tally.games(), 1),
                         tally.unfinished, first.milliseconds_a_move(), second.milliseconds_a_move());
}

}  // namespace yueqi::checkers::training
