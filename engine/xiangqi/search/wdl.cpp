#include "engine/xiangqi/search/wdl.h"

#include <algorithm>
#include <cmath>

#include "engine/xiangqi/classic/phase.h"

namespace yueqi::xiangqi {

double WdlModel::win_chance(int score, int phase) const {
  const double opening = static_cast<double>(phase) / full_phase;
  const double even = std::lerp(even_ending, even_opening, opening);
  return 1 / (1 + std::exp((even - score) / std::lerp(spread_ending, spread_opening, opening)));
}

Wdl wdl_of(int score, int phase) {
  const int win = static_cast<int>(std::lround(1000 * self_play_wdl.win_chance(score, phase)));
  const int loss = static_cast<int>(std::lround(1000 * self_play_wdl.win_chance(-score, phase)));
  return {win, std::max(1000 - win - loss, 0), std::min(loss, 1000 - win)};
}

}  // namespace yueqi::xiangqi
