// Xiangqi moves for GUIs that count the ranks from 1 to 10.
#pragma once

#include <string>
#include <vector>

#include "engine/search/report.h"

namespace yueqi {

// Throws Error, with the move's number, for one that is not written with such ranks.
void shift_ranks_in(std::vector<std::string>& moves);

std::string shift_ranks_out(const std::string& move);
Report shift_ranks_out(Report report);

}  // namespace yueqi
