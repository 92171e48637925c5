// Each run of training leaves its own noise in a network's scores. In the mean of several runs' weights, that partly
// cancels.
#pragma once

#include <span>
#include <string>

#include "engine/xiangqi/nnue/network.h"

namespace yueqi::training {

// A file that is named twice counts twice. Throws Error unless all have one shape and descend from one network.
xiangqi::Network average_networks(std::span<const std::string> files);

}  // namespace yueqi::training
