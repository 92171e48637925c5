// `go mate` in a position that the endgame tables hold.
#pragma once

#include <optional>
#include <vector>

#include "engine/xiangqi/board/move_generation.h"
#include "engine/xiangqi/tablebase/tablebases.h"

namespace yueqi::xiangqi {

// The shortest mate that starts with one of `moves` and takes at most `most_plies`, against the longest defence. Empty
// if the tables show that there is none, and nothing if they leave the question to the solver.
std::optional<std::vector<Move>> table_mate(const Tablebases& tablebases, Game game, const MoveList& moves,
                                            const Rules& rules, int most_plies);

}  // namespace yueqi::xiangqi
