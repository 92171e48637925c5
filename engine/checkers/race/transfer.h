#pragma once

#include <cstdint>
#include <span>

#include "engine/checkers/race/course.h"
#include "engine/checkers/race/race_table.h"

namespace yueqi::checkers {

// A plan of fewer than `length_to_beat` moves for a course that is_transfer(), or an empty one.
//
// The goal is the start upside down, and every move can be played backwards. So one beam from the start is also a
// beam from the goal, and it need only run until it holds some position together with that position upside down.
Plan find_transfer(const Course& course, std::span<const Move> first_moves, std::size_t width,
                   std::size_t length_to_beat, std::uint64_t& nodes, const Interrupt& interrupt);

}  // namespace yueqi::checkers
