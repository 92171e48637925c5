#pragma once

#include <vector>

#include "tools/tablebase/retrograde.h"
#include "tools/tablebase/spill.h"

namespace yueqi::xiangqi::tablebase {

// The compressed blocks of one metric's planes, in the file's order.
std::vector<Spill::Ticket> pack_planes(const Retrograde& known, Metric metric, Spill& spill);

}  // namespace yueqi::xiangqi::tablebase
