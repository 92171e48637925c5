#pragma once

#include "engine/search/time_budget.h"
#include "engine/xiangqi/board/move_generation.h"
#include "engine/xiangqi/mate/mate_solver.h"

namespace yueqi::xiangqi {

// Runs the mate solver for `go mate`, within the other limits.
MateSolution find_mate(const Game& game, const MoveList& moves, const Rules& rules, const Limits& limits,
                       const TimeBudget& budget, int hash_megabytes, const SearchControl& control);

}  // namespace yueqi::xiangqi
