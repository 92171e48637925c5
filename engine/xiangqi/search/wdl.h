#pragma once

#include "engine/search/report.h"

namespace yueqi::xiangqi {

// The chance of winning is sigmoid((score - even) / spread), and of losing the same for -score. Both numbers move
// in a straight line from their value in the ending to their value with all pieces on the board.
struct WdlModel {
  double even_ending;
  double even_opening;
  double spread_ending;
  double spread_opening;

  double win_chance(int score, int phase) const;
};

// As fitted by `yueqi-train wdl`.
constexpr WdlModel self_play_wdl{290, 113, 77, 117};

Wdl wdl_of(int score, int phase);

}  // namespace yueqi::xiangqi
