#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "engine/base/sentence.h"
#include "engine/search/search_control.h"
#include "protocol/api/settings.h"

namespace yueqi {

constexpr int signature_depth = 13;

// Searches a fixed set of xiangqi positions, and gives a line for each and then "N nodes M nps". With one thread the
// count, which is returned, is the same on every machine: it is the signature of the search and the evaluation. Throws
// Error if it is stopped.
std::uint64_t bench(Settings settings, int depth, SearchControl& control,
                    const std::function<void(std::string)>& write_line);

namespace checkers {

// Times move generation against a plain flood fill, and the building of the race table.
void bench(const std::function<void(const Sentence&)>& write_line);

}  // namespace checkers
}  // namespace yueqi
