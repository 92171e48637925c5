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
    Random random(contestant.style.seed + game.plies());
    game.make(contestant.careless ? contestant.careless->choose(game.position(), game.rules(), random)
                                  : first_move_of(contestant.think(searcher, game), game));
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
    ++(!outcome.winner ? draws : is_among(army, outcome.winners()) ? wins : losses);
    if (outcome.cause != Outcome::Cause::finished) ++unfinished;
    plies += game.plies();
  }
};

// With the 95% Wilson interval. Elo compares the first contestant with each one of its rivals.
std::string describe(const Tally& tally, int sides) {
  const match::Interval share = match::share_interval(tally.score(sides), tally.games());
  const auto elo = [&](double part) { return match::elo_of(part, sides); };
  return formatted("+{} ={} -{}: {:.1f}% ({:.1f} to {:.1f}; even is {:.1f}), Elo {:+.0f} ({:+.0f} to {:+.0f})",
                   tally.wins, tally.draws, tally.losses, 100 * tally.score(sides), 100 * share.low, 100 * share.high,
                   100.0 / sides, elo(tally.score(sides)), elo(share.low), elo(share.high));
}

}  // namespace

void run_duel(const DuelOptions& options) {
  const std::vector<Army> seats = parse_seats(options.armies);
  if (seats.size() < 2) fail("a duel needs two armies or more");
  const Rules rules{.long_hops = options.long_hops, .teams = parse_teams(options.teams)};
  std::vector<ArmySet> sides;
  for (const Army army : seats) {
    const ArmySet side = side_of(start_position(seats), rules, army);
    if (first_of(side) == army) sides.push_back(side);
  }
  const int side_count = static_cast<int>(sides.size());
  Entrant first(options.first);
  Entrant second(options.second);
  Tally tally;
  ProgressLine progress;
  for (int number = 0; number < options.games && !interrupted(); ++number) {
    Random random(Random(options.seed).next() + number / side_count * 0x632BE59BD9B4E019ULL);
    Game game(seats, rules);
    while (game.plies() < opening_rounds * std::ssize(seats)) game.make(random_advance(game, random));
    first.new_game(random.next());
    second.new_game(random.next());
    const ArmySet side = sides[number % side_count];
    while (!judge(game).is_over()) (is_among(game.position().mover(), side) ? first : second).play(game);
    tally.add(game, first_of(side));
    progress.show(describe(tally, side_count));
  }
  progress.clear();
  std::cout << formatted("{}\n{} plies a game, {} games unfinished; {:.2f} and {:.2f} ms of processor time a move\n",
                         describe(tally, side_count), tally.plies / std::max<std::int64_t>(tally.games(), 1),
                         tally.unfinished, first.milliseconds_a_move(), second.milliseconds_a_move());
}

}  // namespace yueqi::checkers::training
