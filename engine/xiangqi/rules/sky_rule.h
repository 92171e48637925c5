// An approximation of the rule of the Tiantian Xiangqi platform, which caps each side's run of forcing moves whether or
// not a position recurs.
#pragma once

#include <algorithm>

#include "engine/xiangqi/rules/repetition.h"

namespace yueqi::xiangqi {

// The moves in a row that one piece may check for, and that one piece may be chased for. Other caps are multiples.
constexpr int shortest_cap = 6;

// A side's checks in a row. A capture ends a run and is no part of one.
struct CheckRun {
  int length = 0;
  PieceSet checkers = 0;

  int cap() const { return shortest_cap * std::min(count_of(checkers), 3); }
  // The run after a further move of that side, which checks with these pieces or with none.
  CheckRun after(PieceSet checking) const {
    return checking != 0 ? CheckRun{length + 1, checkers | checking} : CheckRun{};
  }
};

CheckRun check_run(const Game& game, Side side);

// A cheap test that comes before judge_forcing_run(). A quick look sees runs of checks alone.
inline bool may_pass_cap(const Game& game, Scrutiny scrutiny) {
  if (game.length() <= 2 * shortest_cap) return false;
  if (scrutiny == Scrutiny::full) return true;
  if (!game.in_check() || game.ply().checks[index(~game.position().side_to_move())] <= shortest_cap) return false;
  for (int back = 2; back <= 2 * shortest_cap; back += 2) {
    if (!game.ply(back).in_check) return false;
  }
  return true;
}

// Names a loser if the last move belongs to a run that has passed a cap.
Repetition judge_forcing_run(const Game& game, Scrutiny scrutiny);

}  // namespace yueqi::xiangqi
