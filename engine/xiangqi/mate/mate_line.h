#pragma once

#include <vector>

#include "engine/xiangqi/mate/mate_search.h"

namespace yueqi::xiangqi {

// The line of a mate within `plies` that has been proven for the end of the search's path; no defence lasts longer.
// If `plies` is known to be the least, `exact` finds the defence that truly holds out. Empty if the search gave up.
std::vector<Move> trace_mate(MateSearch& search, int plies, bool exact);

}  // namespace yueqi::xiangqi
