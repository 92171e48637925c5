#pragma once

#include <cstdint>

#include "engine/checkers/rules/types.h"

namespace yueqi::checkers {

// How an army has been playing. All but the first look no further than the rows that a move gains.
enum class Habit : std::uint8_t { careful, greedy, rear_first, front_first, homebound, noisy, aimless };
constexpr int habit_count = 7;

using Habits = ByArmy<Habit>;

}  // namespace yueqi::checkers
