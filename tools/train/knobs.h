// The search's parameters by name.
#pragma once

#include <array>
#include <span>
#include <string>

#include "engine/xiangqi/search/parameters.h"

namespace yueqi::training {

struct Knob {
  const char* name;
  int xiangqi::Parameters::*member;
  int step;
  const char* meaning;

  // Within these an aspiration window widens, and a history bonus stays below a Tally's limit.
  int least() const { return member == &xiangqi::Parameters::aspiration_window ? 2 : 0; }
  int most() const { return 14 * step; }
};

inline constexpr std::array knobs{
#define YUEQI_PARAMETER(name, value, step, meaning) Knob{#name, &xiangqi::Parameters::name, (step), (meaning)},
#include "engine/xiangqi/search/parameters.inc"
#undef YUEQI_PARAMETER
};

// The built-in values, changed by words such as razoring_margin=300. Throws Error.
xiangqi::Parameters varied_parameters(std::span<const std::string> changes);

}  // namespace yueqi::training
