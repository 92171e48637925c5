#pragma once

#include <span>

#include "engine/xiangqi/search/wdl.h"
#include "tools/train/xiangqi/dataset.h"

namespace yueqi::training {

// The model under which the games' results are the most likely, given their scores.
xiangqi::WdlModel fit_wdl(std::span<const Sample> samples);

}  // namespace yueqi::training
