#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "engine/base/random.h"
#include "engine/xiangqi/search/searcher.h"
#include "tools/train/datagen/selfplay.h"
#include "tools/train/datagen/shard.h"

namespace yueqi::training {

// `network` is a file, "classic" for none, or empty for the embedded network.
std::shared_ptr<const xiangqi::Network> open_network(const std::string& network);
// One searcher for each thread.
std::vector<std::unique_ptr<xiangqi::Searcher>> make_searchers(const std::string& network, int threads);

// Appends what `play` returns, `games_per_call` games each time, until the shard holds `options.games` or the process
// is interrupted. The threads call it side by side. Returns whether the shard is complete.
bool fill_shard(const SelfPlayOptions& options, int games_per_call,
                const std::function<std::vector<PlayedGame>(int thread, Random& random)>& play);

}  // namespace yueqi::training
