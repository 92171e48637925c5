// Playing one self-play game, or a pair of them, inside this process.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "engine/xiangqi/search/searcher.h"
#include "tools/train/datagen/selfplay.h"
#include "tools/train/datagen/shard.h"
#include "tools/train/datagen/starts.h"

namespace yueqi::training {

// What each move may spend.
struct Pace {
  Limits limits;
  std::optional<match::TimeControl> clock;

  // For data alone: an iteration once begun is finished.
  static Pace loose(const SelfPlayOptions& options);
  // For a comparison: both sides get exactly the same.
  static Pace strict(const SelfPlayOptions& options);
};

// One searcher may play both sides. None if the start turns out to be over or lopsided.
std::optional<PlayedGame> play_game(const Starts::Start& start, xiangqi::Searcher& red, xiangqi::Searcher& black,
                                    const Pace& pace, Random& random);

// Red's share of the point: by the result, or by the last scores of a game that was broken off.
double red_expectation(const PlayedGame& game);

struct GamePair {
  std::vector<PlayedGame> games;  // with the first searcher as Red, then as Black

  // The first searcher's in game 0 or 1.
  int half_points(int game) const { return game == 0 ? games[0].red_half_points : 2 - games[1].red_half_points; }
  int half_points() const { return half_points(0) + half_points(1); }
  // Its expected wins less losses.
  double lead() const { return 2 * (red_expectation(games[0]) - red_expectation(games[1])); }
};

// One start with both colours.
GamePair play_pair(const std::function<Starts::Start()>& pick_start, xiangqi::Searcher& first,
                   xiangqi::Searcher& second, const Pace& pace, Random& random);

}  // namespace yueqi::training
