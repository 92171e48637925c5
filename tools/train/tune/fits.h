// Fitting a few numbers to a dataset.
#pragma once

#include <ostream>

#include "engine/xiangqi/classic/classic_weights.h"
#include "engine/xiangqi/search/wdl.h"
#include "tools/train/nnue/corpus.h"

namespace yueqi::training {

// Fits the classic weights to the samples, starting from the built-in ones. Shuffles the training samples.
xiangqi::Weights tune_weights(Dataset& dataset, int epochs, std::ostream& log);

// The text of classic_weights.inc.
std::string weights_source(const xiangqi::Weights& weights);

// The model under which the games' results are the most likely, given their scores.
xiangqi::WdlModel fit_wdl(std::span<const Sample> samples);

}  // namespace yueqi::training
