#include "tools/train/datagen/shard_filler.h"

#include <iostream>
#include <mutex>

#include "engine/base/files.h"
#include "engine/base/format.h"
#include "engine/xiangqi/nnue/network.h"
#include "tools/console/progress.h"

namespace yueqi::training {

std::shared_ptr<const xiangqi::Network> open_network(const std::string& network) {
  if (network == "classic") return nullptr;
  return network.empty() ? xiangqi::embedded_network() : xiangqi::load_network(network);
}

std::vector<std::unique_ptr<xiangqi::Searcher>> make_searchers(const std::string& network, int threads) {
  const auto loaded = open_network(network);
  std::vector<std::unique_ptr<xiangqi::Searcher>> searchers(threads);
  for (auto& searcher : searchers) searcher = std::make_unique<xiangqi::Searcher>(2, loaded);
  return searchers;
}

bool fill_shard(const SelfPlayOptions& options, int games_per_call,
                const std::function<std::vector<PlayedGame>(int thread, Random& random)>& play) {
  ShardWriter shard(to_path(options.shard));
  std::mutex mutex;
  ProgressLine progress;
  const SearchControl stopwatch;
  const std::uint64_t games_before = shard.games();
  std::atomic<std::uint64_t> next_game = games_before;
  std::uint64_t positions = 0;
  ThreadPool(options.threads).run([&](int thread) {
    while (!interrupted()) {
      const std::uint64_t number = next_game.fetch_add(games_per_call);
      if (number >= options.games) break;
      // Without a clock, a game depends on the seed and its number alone, whichever thread plays it.
      Random random(Random(options.seed).next() ^ Random(~number).next());
      const std::vector<PlayedGame> games = play(thread, random);
      const std::lock_guard lock(mutex);
      for (const PlayedGame& game : games) {
        shard.append(game);
        positions += game.plies.size();
      }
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
