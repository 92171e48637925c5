// Fits the shift of labels to deep games, by least-squares temporal differences.
#pragma once

#include <iosfwd>
#include <memory>
#include <string>
#include <vector>

#include "engine/base/thread_pool.h"
#include "engine/xiangqi/nnue/network.h"
#include "tools/train/xiangqi/label_shift.h"

namespace yueqi::training {

struct DeepGames {
  static constexpr std::size_t most_positions = 8'000'000;  // at 850 bytes each

  std::vector<std::string> shards;
  // Stronger players than theirs would make still more of the same things.
  double weight = 1.5;
};

// The shift is what `network` lacks to foresee its own later scores in those games. Only their moves and ends count, so
// any network may have played them. Throws Error.
LabelShift fit_shift(const DeepGames& games, const std::shared_ptr<const xiangqi::Network>& network, ThreadPool& pool,
                     std::ostream& log);

}  // namespace yueqi::training
