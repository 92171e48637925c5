#pragma once

#include <span>

#include "engine/checkers/eval/classic.h"
#include "tools/train/checkers/samples.h"

namespace yueqi::checkers::training {

// The least-squares weights, drawn towards Classic::plain() where the samples say little.
Classic fit_classic(std::span<const Sample> samples);
// The root of the mean squared difference from the samples' scores.
double classic_error(const Classic& classic, std::span<const Sample> samples);

}  // namespace yueqi::checkers::training
