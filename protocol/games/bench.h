#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>

#include "engine/base/sentence.h"
#include "engine/search/search_control.h"
#include "protocol/api/settings.h"

namespace yueqi {

constexpr int signature_depth = 13;

struct BenchPlan {
  Settings settings;
  Limits limits{.depth = signature_depth};
  std::vector<PositionText> positions{};  // none: a fixed set
  bool ends_as_pikafish = false;          // with the totals that its users' scripts look for
};

// What follows `bench`: a depth, or as in Pikafish HASH THREADS [LIMIT] [default|current|FILE] [depth|nodes|movetime].
// Throws Error.
BenchPlan parse_bench(std::span<const std::string_view> words, const std::function<PositionText()>& current);

// Searches xiangqi positions, and gives a line for each and then "N nodes M nps". By the default plan the count, which
// is returned, is the same on every machine: it is the signature of the search and the evaluation. Throws Error if it
// is stopped.
std::uint64_t bench(BenchPlan plan, SearchControl& control, const std::function<void(std::string)>& write_line);

namespace checkers {

// Times move generation against a plain flood fill, and the building of the race table.
void bench(const std::function<void(const Sentence&)>& write_line);

}  // namespace checkers
}  // namespace yueqi
