// A flat network's arithmetic, compiled for each width and instruction set.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/simd/instructions.h"

namespace yueqi::xiangqi {

// Every row is `width` values long and starts on a cache line.
struct FlatKernels {
  using Row = const std::int16_t*;

  void (*add)(std::int16_t* sums, Row added);
  void (*move)(std::int16_t* sums, Row before, Row added, Row removed);
  void (*capture)(std::int16_t* sums, Row before, Row added, Row removed, Row captured);
  // The sum of weight * clamp(unit)^2 over both views, once each has its threat sums added; `weights` holds
  // two rows.
  std::int32_t (*output)(Row mover, Row other, Row weights, Row mover_threats, Row other_threats);
};

// None for a width that is not compiled in.
std::optional<FlatKernels> find_flat_kernels(int width, Instructions instructions);

}  // namespace yueqi::xiangqi
