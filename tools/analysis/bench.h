#pragma once

#include <cstdint>
#include <ostream>

#include "protocol/api/settings.h"

namespace yueqi {

constexpr int bench_depth = 13;

// Searches a fixed set of xiangqi positions, and prints a line for each and then "N nodes M nps". With one thread the
// count, which is returned, is the same on every machine: it is the signature of the search and the evaluation.
std::uint64_t run_bench(Settings settings, int depth, std::ostream& output);

}  // namespace yueqi
