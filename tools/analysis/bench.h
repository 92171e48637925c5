#pragma once

#include <cstdint>
#include <ostream>

#include "protocol/games/bench.h"

namespace yueqi {

constexpr int bench_depth = signature_depth;

// bench(), printed as it goes.
inline std::uint64_t run_bench(const Settings& settings, int depth, std::ostream& output) {
  SearchControl control;
  return bench({settings, {.depth = depth}}, control, [&](const std::string& line) { output << line << std::endl; });
}

}  // namespace yueqi
