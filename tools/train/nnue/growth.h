// A network's change to a larger shape, with all that it has learned.
#pragma once

#include <optional>

#include "tools/train/nnue/float_network.h"

namespace yueqi::training {

// The parts of a shape that were asked for.
struct ShapeChoice {
  std::optional<int> width, threat_width, buckets;
  std::optional<bool> mirrors_by_king;

  // With the other parts from `base`. Throws Error for a shape that the engine cannot run.
  xiangqi::NetworkShape over(const xiangqi::NetworkShape& base) const;
};

// Gives the same scores, predicted errors and policies as `old`: the new units are random but feed nothing yet, and
// each bucket is a copy of the one that it splits. Throws Error if `shape` has no room for all of `old`.
FloatNetwork grown(const FloatNetwork& old, const xiangqi::NetworkShape& shape, Random& random);

}  // namespace yueqi::training
