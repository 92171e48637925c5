// What a position is worth between deep searches beyond its worth between shallow ones, as a linear model.
//
// Cheap games teach tactics well, but their players cannot carry an attack through, so they undervalue activity and the
// king's safety. Deep games are too few to train on, but enough for a model this small, which then mends cheap labels.
#pragma once

#include "tools/train/xiangqi/sample.h"
#include "tools/train/xiangqi/shift_inputs.h"

namespace yueqi::training {

struct LabelShift {
  ShiftWeights weights;                             // none for no shift
  std::uint64_t fingerprint = 0;                    // of what they were fitted to
  std::shared_ptr<const xiangqi::Network> network;  // whose units they weigh
  UnitNorms norms;

  void apply(std::span<Sample> samples) const;
};

}  // namespace yueqi::training
