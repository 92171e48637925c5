#pragma once

namespace yueqi::xiangqi {

constexpr int one_ply = 1024;

// The search's margins and reductions. They are variables so that the tuner can play two sets against each other.
struct Parameters {
#define YUEQI_PARAMETER(name, value, step, meaning) int name = (value);
#include "engine/xiangqi/search/parameters.inc"
#undef YUEQI_PARAMETER

  static constexpr int reverse_futility_depth = 9;
};

}  // namespace yueqi::xiangqi
