// The Asian (WXF) rule: perpetual check is the worst offence, and the perpetual chase of one piece the only other.
#include "engine/xiangqi/rules/rule_sets.h"

namespace yueqi::xiangqi {

Repetition judge_by_asian_rule(const Game& game, int window) {
  if (const Repetition checks = charge_perpetual_checks(game, window); has_offender(checks)) return checks;
  PerpetualChases chases = charge_perpetual_chases(game, window, Novelty::by_attacker);
  // A rook that a knight pins may not be chased even in answer to a chase.
  if (!chases.repetition.loser) chases.repetition.loser = worse_side(chases.of_pinned_rook);
  return chases.repetition;
}

}  // namespace yueqi::xiangqi
