// Playing one self-play game, or a pair of them, inside this process.
#pragma once

#include <optional>
#include <vector>

#include "engine/xiangqi/search/searcher.h"
#include "tools/train/shard.h"
#include "tools/train/starts.h"

namespace yueqi::training {

// One searcher may play both sides. None if the start turns out to be over or lopsided.
std::optional<PlayedGame> play_game(const Starts::Start& start, xiangqi::Searcher& red, xiangqi::Searcher& black,
                                    const Limits& limits, Random& random);

struct GamePair {
  std::vector<PlayedGame> games;  // with the first searcher as Red, then as Black
  int half_points;                // the first searcher's, 0 to 4
};

// One start with both colours.
GamePair play_pair(const Starts& starts, xiangqi::Searcher& first, xiangqi::Searcher& second, const Limits& limits,
                   Random& random);

}  // namespace yueqi::training
