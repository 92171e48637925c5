// Pikafish's computer rule. It differs from the Asian rule in three ways: any check in the window cancels all chases,
// a victim that another piece already threatened is not chased anew, and a pinned rook is no special case.
#include "engine/xiangqi/rules/rule_sets.h"

namespace yueqi::xiangqi {

Repetition judge_by_computer_rule(const Game& game, int window) {
  for (int back = 0; back < window; ++back) {
    if (game.ply(back).in_check) return charge_perpetual_checks(game, window);
  }
  return charge_perpetual_chases(game, window, Novelty::by_victim).repetition;
}

}  // namespace yueqi::xiangqi
