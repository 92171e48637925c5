#pragma once

#include <ostream>
#include <string>

#include "engine/xiangqi/classic/classic_weights.h"
#include "tools/train/xiangqi/dataset.h"

namespace yueqi::training {

// Fits the classic weights to the samples, starting from the built-in ones. Shuffles the training samples.
xiangqi::Weights tune_weights(Dataset& dataset, int epochs, std::ostream& log);

// The text of classic_weights.inc.
std::string weights_source(const xiangqi::Weights& weights);

}  // namespace yueqi::training
