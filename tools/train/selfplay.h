#pragma once

#include <cstdint>
#include <string>

namespace yueqi::training {

struct SelfPlayOptions {
  std::string shard;
  std::uint64_t games = 1000;  // the shard's size when the run ends, counting the games already in it
  std::uint64_t nodes = 2000;  // a move's search starts no new iteration past this
  int threads = 1;
  std::uint64_t seed = 1;
  std::string network;  // a file, "classic", or empty for the embedded network
  std::string openings;
  std::string rival;  // a file or "classic" that plays one side of paired games, both at exactly `nodes` a move
};

// Plays until the shard holds that many games or the process is interrupted. Returns whether it is complete.
bool run_selfplay(const SelfPlayOptions& options);

}  // namespace yueqi::training
