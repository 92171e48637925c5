// The verdict of each rule set on the last `window` plies of a game, and the steps that they share.
#pragma once

#include "engine/xiangqi/rules/labels.h"
#include "engine/xiangqi/rules/repetition.h"

namespace yueqi::xiangqi {

Repetition judge_by_asian_rule(const Game& game, int window);
Repetition judge_by_computer_rule(const Game& game, int window);

// Charges each side that checks on every move. The loser is a side that does so alone.
Repetition charge_perpetual_checks(const Game& game, int window);

// Charges each side that chases one and the same piece on every move. The loser is a side that does so alone.
struct PerpetualChases {
  Repetition repetition;
  std::array<bool, 2> of_pinned_rook{};  // the victim is a rook that a knight pins to its king after each such move
};
PerpetualChases charge_perpetual_chases(const Game& game, int window, Novelty novelty);

inline bool has_offender(const Repetition& repetition) {
  return repetition.offences[0] != Repetition::Offence::none || repetition.offences[1] != Repetition::Offence::none;
}

// The side with the higher grade, if there is one.
template <typename Grade>
std::optional<Side> worse_side(const std::array<Grade, 2>& grades) {
  if (grades[0] == grades[1]) return std::nullopt;
  return grades[0] > grades[1] ? Side::red : Side::black;
}

}  // namespace yueqi::xiangqi
