// The search's parameters by name.
#pragma once

#include <array>
#include <string_view>

#include "engine/xiangqi/search/parameters.h"

namespace yueqi::xiangqi {

struct TunableParameter {
  const char* name;
  int Parameters::*member;
  int step;
  const char* meaning;

  // With less, an aspiration window would not widen, or a node would be left without depth.
  int least() const {
    if (member == &Parameters::futility_base) return -most();
    const bool is_depth = member == &Parameters::iir_depth || member == &Parameters::singular_depth;
    return is_depth ? 3 : member == &Parameters::aspiration_window ? 2 : 0;
  }
  int most() const { return 14 * step; }
  bool needs_clock() const { return std::string_view(name).starts_with("time_"); }
};

inline constexpr std::array tunable_parameters{
#define YUEQI_PARAMETER(name, value, step, meaning) TunableParameter{#name, &Parameters::name, (step), (meaning)},
#include "engine/xiangqi/search/parameters.inc"
#undef YUEQI_PARAMETER
};

}  // namespace yueqi::xiangqi
