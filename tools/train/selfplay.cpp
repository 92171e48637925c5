#include "tools/train/selfplay.h"

#include <iostream>
#include <mutex>

#include "engine/core/files.h"
#include "engine/core/format.h"
#include "engine/xiangqi/search/searcher.h"
#include "tools/program/progress.h"
#include "tools/train/shard.h"
#include "tools/train/starts.h"

namespace yueqi::training {
namespace {

using namespace xiangqi;

constexpr int lopsided_start = 650;
constexpr int longest_game = 400;

// Cuts decided and dead games short.
class Adjudicator {
 public:
  explicit Adjudicator(bool plays_wins_out) : plays_wins_out_(plays_wins_out) {}

  // Red's half points, once the result is plain.
  std::optional<int> result_after(int red_score, const Game& game) {
    decided_plies_ = std::abs(red_score) >= 1300 || is_mate(red_score) ? decided_plies_ + 1 : 0;
    level_plies_ = std::abs(red_score) <= 30 ? level_plies_ + 1 : 0;
    if (is_mate(red_score) || (decided_plies_ >= 4 && !plays_wins_out_)) return red_score > 0 ? 2 : 0;
    const bool dead = (level_plies_ >= 12 && game.quiet_plies() >= 12 && game.length() >= 40) || level_plies_ >= 30 ||
                      (game.quiet_plies() >= 50 && std::abs(red_score) <= 180);
    if (dead || game.length() >= longest_game) return 1;
    return std::nullopt;
  }

 private:
  bool plays_wins_out_;
  int decided_plies_ = 0;
  int level_plies_ = 0;
};

// None if the start turns out to be unfit.
std::optional<PlayedGame> play_game(Searcher& searcher, const Starts& starts, const Limits& limits, Random& random) {
  const Starts::Start start = starts.pick(random);
  Game game(Fen{start.position});
  if (judge(game).is_over()) return std::nullopt;
  PlayedGame played{game.fen(), 1, {}};
  Adjudicator adjudicator(start.may_be_lopsided || random.below(10) == 0);
  searcher.forget();
  while (true) {
    const RootMove best = searcher.search(game, legal_moves(game.position()), {}, limits, SearchControl()).lines[0];
    if (game.length() == 0 && !start.may_be_lopsided && std::abs(best.score) > lopsided_start) return std::nullopt;
    const int red_score = game.position().side_to_move() == Side::red ? best.score : -best.score;
    played.plies.push_back({best.move, static_cast<std::int16_t>(best.score)});
    game.make(best.move);

    const Outcome outcome = judge(game);
    const auto result = !outcome.is_over() ? adjudicator.result_after(red_score, game)
                        : !outcome.winner  ? 1
                                           : 2 * (outcome.winner == Side::red);
    if (result) {
      played.red_half_points = *result;
      return played;
    }
  }
}

}  // namespace

bool run_selfplay(const SelfPlayOptions& options) {
  const auto network = options.network == "classic" ? nullptr
                       : options.network.empty()    ? embedded_network()
                                                    : load_network(options.network);
  const Starts starts(options.openings);
  ShardWriter shard(to_path(options.shard));
  Limits limits;
  limits.soft_nodes = options.nodes;
  limits.nodes = 8 * options.nodes;

  std::mutex mutex;
  ProgressLine progress;
  const SearchControl stopwatch;
  const std::uint64_t games_before = shard.games();
  std::atomic<std::uint64_t> next_game = games_before;
  std::uint64_t positions = 0;
  ThreadPool(options.threads).run([&](int /*thread*/) {
    Searcher searcher(2, network);
    for (std::uint64_t number = next_game++; number < options.games && !interrupted(); number = next_game++) {
      // A game depends on the seed and its number alone, whichever thread plays it.
      Random random(Random(options.seed).next() ^ Random(~number).next());
      std::optional<PlayedGame> game;
      while (!game) game = play_game(searcher, starts, limits, random);
      const std::lock_guard lock(mutex);
      shard.append(*game);
      positions += game->plies.size();
      progress.show(formatted("{} of {} games, {} positions a second", shard.games(), options.games,
                              positions * 1000 / (stopwatch.elapsed().count() + 1)));
    }
  });
  progress.clear();
  std::cout << formatted("{}: {} games, of which {} are new, with {} positions in {:.0f} s\n", options.shard,
                         shard.games(), shard.games() - games_before, positions,
                         std::chrono::duration<double>(stopwatch.elapsed()).count());
  return shard.games() >= options.games;
}

}  // namespace yueqi::training
