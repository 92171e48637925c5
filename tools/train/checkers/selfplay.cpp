#include <atomic>
#include <iostream>
#include <map>
#include <mutex>

#include "engine/base/format.h"
#include "engine/checkers/rules/outcome.h"
#include "tools/console/progress.h"
#include "tools/train/checkers/commands.h"
#include "tools/train/checkers/contestant.h"
#include "tools/train/checkers/samples.h"
#include "tools/train/unfinished.h"

namespace yueqi::checkers::training {
namespace {

constexpr int longest_game = 140;
constexpr int exploring_percent = 4;
constexpr std::size_t race_width = 96;

// Once the armies have passed, the solver's two plans give the rest of the game and its margin.
void record_race(Game game, const RaceTable& table, std::vector<Sample>& samples) {
  ByArmy<Plan> plans;
  for (const Army army : game.position().seats()) {
    const Course course(game.position(), game.rules(), army);
    const MoveList moves = course.moves_from(course.start());
    std::uint64_t nodes = 0;
    RaceSolver(course, table, table.radius(), nodes).improve(plans[army], {moves.begin(), moves.end()}, race_width, [] {
      return false;
    });
    for (Move& move : plans[army]) move = course.unturned(move);
  }
  while (!plans[Army::one].empty() && !plans[Army::four].empty()) {
    Plan& own = plans[game.position().mover()];
    const int lead = static_cast<int>(std::ssize(plans[opposite(game.position().mover())]) - std::ssize(own));
    if (!can_play(game.position(), game.rules(), own.front())) return;
    samples.emplace_back(game.position(), own.front(), lead * one_move + one_move / 2);
    game.make(own.front());
    own.erase(own.begin());
  }
}

std::vector<Sample> play_game(const Contestant& player, Searcher& searcher, const RaceTable& table, Random& random) {
  Game game(parse_seats("2"), {});
  searcher.forget();
  // Now and then one army plays badly for long, so that the network also learns what weak opponents leave behind.
  ByArmy<int> random_until;
  random_until[Army::one] = random_until[Army::four] = 2 + static_cast<int>(random.below(7));
  if (random.below(8) == 0) random_until[random.below(2) == 0 ? Army::one : Army::four] += random.below(24);

  std::vector<Sample> samples;
  while (!judge(game).is_over() && game.plies() < longest_game) {
    if (has_clear_run(game.position(), Army::one) && has_clear_run(game.position(), Army::four)) {
      record_race(game, table, samples);
      break;
    }
    if (game.plies() < random_until[game.position().mover()]) {
      if (!samples.empty()) samples.back().leads_to_next = false;
      game.make(random_advance(game, random));
      continue;
    }
    const Line line = player.think(searcher, game);
    if (line.score.mate_plies) break;
    const Move best = first_move_of(line, game);
    const Move played = random.below(100) < exploring_percent ? random_advance(game, random) : best;
    samples.emplace_back(game.position(), best, line.score.value).leads_to_next = played == best;
    game.make(played);
  }
  if (!samples.empty()) samples.back().leads_to_next = false;
  return samples;
}

}  // namespace

void run_selfplay(const SelfPlayOptions& options) {
  const Contestant player = parse_contestant(options.player);
  // Finds out now, and not after the games, if the file cannot be written.
  write_work(options.output, to_bytes({}), false);
  RaceTable table;
  table.grow(options.games >= 1000 ? 7 : 3, [] { return false; });

  std::mutex mutex;
  ProgressLine progress;
  std::map<std::uint64_t, std::vector<Sample>> games;
  std::atomic<std::uint64_t> next_game = 0;
  ThreadPool(options.threads).run([&](int /*thread*/) {
    Searcher searcher(1, player.style);
    for (std::uint64_t number = next_game++; number < options.games && !interrupted(); number = next_game++) {
      Random random(Random(options.seed).next() + number * 0x632BE59BD9B4E019);
      std::vector<Sample> game = play_game(player, searcher, table, random);
      const std::lock_guard lock(mutex);
      games[number] = std::move(game);
      progress.show(formatted("{} of {} games", games.size(), options.games));
    }
  });
  progress.clear();

  std::vector<Sample> samples;
  for (const auto& [number, game] : games) samples.insert(samples.end(), game.begin(), game.end());
  const std::string written = write_work(options.output, to_bytes(samples), games.size() == options.games);
  std::cout << formatted("{}: {} games, {} positions\n", written, games.size(), samples.size());
}

}  // namespace yueqi::checkers::training
