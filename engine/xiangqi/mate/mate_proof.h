// Walks through what the mate search has settled: reads out the line of a mate, or checks a refutation.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/xiangqi/mate/mate_search.h"

namespace yueqi::xiangqi {

// The line of a mate within `plies` that has been proven for the end of the search's path; no defence lasts longer.
// If `plies` is known to be the least, `exact` finds the defence that truly holds out. Empty if the search gave up.
std::vector<Move> trace_mate(MateSearch& search, int plies, bool exact);

enum class MateAudit : std::uint8_t { holds, flawed, gave_up };

// Checks a refutation that counted on repetitions. It holds if the defender can keep to a set of states that has no
// mate in it: every attack from the set, and one defence from each of its states, leads into it again. The states
// found to be mates after all go into the table. Moves the search's path, and queues at most `queue_bytes`.
// `stamp` must differ from 0 and from that of earlier audits.
MateAudit audit_refutation(MateSearch& search, std::uint16_t stamp, std::size_t queue_bytes);

}  // namespace yueqi::xiangqi
