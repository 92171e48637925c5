// Holds labels near the scores of the network that training goes on from.
//
// That network has learned from far more games than the newest, and its scores have none of their luck.
#pragma once

#include <memory>
#include <span>

#include "engine/xiangqi/nnue/network.h"
#include "tools/train/xiangqi/sample.h"

namespace yueqi::training {

struct LabelAnchor {
  std::shared_ptr<const xiangqi::Network> network;
  double share = 0;  // the part of a label that is the network's own expected result

  void apply(std::span<Sample> samples) const;
};

}  // namespace yueqi::training
