// The figures in a table's header. They leave out two pawns of a side on one file before the river, which a FEN may
// have and a table answers, but which no game can reach.
#pragma once

#include "tools/tablebase/retrograde.h"

namespace yueqi::xiangqi::tablebase {

// The runner's points where a position is legal and, if the runner has twins, it is in the highest slot of them.
Points probed_points(const Rows& rows, const Men& men, Side side);

void count_results(const Retrograde& known, Header& header);
// Of what is known so far.
void note_longest_wins(const Retrograde& known, Metric metric, Header& header);

}  // namespace yueqi::xiangqi::tablebase
