// An approximation of the Chinese Xiangqi Association's rule of 2020. Any unbroken mixture of checks, mate threats and
// chases offends, whatever its victims. Checks alone are graver than that, and a mixture with a joint chase is milder.
#include <algorithm>

#include "engine/xiangqi/rules/rule_sets.h"

namespace yueqi::xiangqi {
namespace {

// A loop that is played twice over needs labelling only once.
int plies_to_label(const Game& game, int window) {
  const int half = window / 2;
  for (int back = 0; back < half; ++back) {
    if (game.ply(back).move != game.ply(back + half).move) return window;
  }
  return half;
}

}  // namespace

Repetition judge_by_chinese_rule(const Game& game, int window, Scrutiny scrutiny) {
  Repetition repetition = charge_perpetual_checks(game, window);
  if (has_offender(repetition)) return repetition;

  std::array mildest{Label::chase, Label::chase};
  std::array<PieceSet, 2> victims{set_of(Side::black), set_of(Side::red)};  // chased on every move so far
  const int plies = plies_to_label(game, window);
  for (Labeller move(game); move.back() < plies; move.step_back()) {
    const int side = index(move.mover());
    if (mildest[side] == Label::idle) continue;
    const LabelledMove labelled = move.label(scrutiny);
    mildest[side] = std::min(mildest[side], labelled.label);
    victims[side] &= labelled.victims;
    repetition.labels[side] |= bit_of(labelled.label);
  }
  for (const int side : {0, 1}) {
    if (mildest[side] == Label::idle) continue;
    repetition.offences[side] = mildest[side] == Label::joint_chase ? Offence::jointly_forcing : Offence::forcing;
    if (victims[side] != 0) repetition.victims[side] = pop_piece(victims[side]);
  }
  repetition.loser = worse_side(mildest);
  return repetition;
}

}  // namespace yueqi::xiangqi
