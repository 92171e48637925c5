#pragma once

#include "engine/xiangqi/rules/move_generation.h"
#include "engine/xiangqi/search/mate_solver.h"

namespace yueqi {

// Runs the mate solver for `go mate`, within the other limits.
xiangqi::MateSolution find_mate(const xiangqi::Game& game, const xiangqi::MoveList& moves, const xiangqi::Rules& rules,
                                const Limits& limits, int hash_megabytes, const SearchControl& control);

}  // namespace yueqi
