#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/xiangqi/search/parameters.h"
#include "tools/rating/game_clock.h"

namespace yueqi::training {

struct SelfPlayOptions {
  std::string shard;
  std::uint64_t games = 1000;  // the shard's size when the run ends, counting the games already in it
  std::uint64_t nodes = 250;   // a move's search starts no new iteration past this
  int threads = 1;
  std::uint64_t seed = 1;
  std::string network;  // a file, "classic", or empty for the embedded network
  std::string openings;
  // With either of these the games are pairs with equal means, and the rival has the built-in parameters.
  std::string rival;                        // as `network`; empty for the same network
  std::vector<std::string> changes;         // NAME=VALUE
  std::optional<match::TimeControl> clock;  // replaces `nodes`
  std::string tablebases;                   // a folder; may be empty
  int middlegame_percent = 0;  // of the games, which start level and, but in a comparison, stop before the ending
};

// The built-in values, changed by words such as razoring_margin=300. Throws Error.
xiangqi::Parameters varied_parameters(std::span<const std::string> changes);

// Plays until the shard holds that many games or the process is interrupted. Returns whether it is complete.
bool run_selfplay(const SelfPlayOptions& options);

}  // namespace yueqi::training
