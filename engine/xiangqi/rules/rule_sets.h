// The verdict of each rule set on the last `window` plies of a game, and the steps that they share.
#pragma once

#include "engine/xiangqi/rules/labels.h"
#include "engine/xiangqi/rules/repetition.h"

namespace yueqi::xiangqi {

Repetition judge_by_asian_rule(const Game& game, int window);
Repetition judge_by_computer_rule(const Game& game, int window);
Repetition judge_by_chinese_rule(const Game& game, int window, Scrutiny scrutiny);
Repetition judge_by_sky_rule(const Game& game, int window, int known_plies);

// Charges each side that checks on every move. The loser is a side that does so alone. That is all of AllowChase.
Repetition charge_perpetual_checks(const Game& game, int window);

// Charges each side that chases one and the same piece on every move. The loser is a side that does so alone.
struct PerpetualChases {
  Repetition repetition;
  std::array<bool, 2> of_pinned_rook{};  // the victim is a rook that a knight pins to its king after each such move
};
PerpetualChases charge_perpetual_chases(const Game& game, int window, Novelty novelty);

inline bool has_offender(const Repetition& repetition) {
  return repetition.offences[0] != Offence::none || repetition.offences[1] != Offence::none;
}

// The side with the higher grade, if there is one.
template <typename Grade>
std::optional<Side> worse_side(const std::array<Grade, 2>& grades) {
  if (grades[0] == grades[1]) return std::nullopt;
  return grades[0] > grades[1] ? Side::red : Side::black;
}

}  // namespace yueqi::xiangqi
