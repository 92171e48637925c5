#pragma once

#include <span>

#include "engine/xiangqi/eval/chances.h"
#include "tools/train/dataset.h"

namespace yueqi::training {

// The model under which the games' results are the most likely, given their scores.
xiangqi::ChanceModel fit_chances(std::span<const Sample> samples);

}  // namespace yueqi::training
