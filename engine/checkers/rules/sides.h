// Who plays with whom, and how a game goes on after an army has finished. A side is a team or an army on its own.
#pragma once

#include "engine/checkers/rules/position.h"
#include "engine/checkers/rules/rules.h"

namespace yueqi::checkers {

// The army and its partners on the board. A team that would have no rival does not count.
inline ArmySet side_of(const Position& position, const Rules& rules, Army army) {
  const ArmySet team = rules.teams.members[index(army)] & position.seated();
  return team == 0 || team == position.seated() ? only(army) : team;
}

int side_count(const Position& position, const Rules& rules);

// Whether the game can outlast its first finisher, which then retires: its men stay, and it passes.
inline bool plays_on(const Position& position, const Rules& rules) {
  if (position.seat_count() <= 2) return false;
  return rules.places || (!rules.teams.empty() && side_count(position, rules) < position.seat_count());
}

// A partner that still plays must first have left the goal, or two who face each other would finish by swapping a man.
bool has_finished(const Position& position, const Rules& rules, Army army);

// Retires those that have finished, if the game plays on.
void retire_finishers(Position& position, const Rules& rules);
// The same in any game, as for training, where every army plays to its end.
void retire_all_finished(Position& position, const Rules& rules);

// The mover gives up a game of three or more, and its partners with it.
void resign_side(Position& position, const Rules& rules);
// The one side that has not resigned, if all its rivals have; else 0.
ArmySet last_side(const Position& position, const Rules& rules);

// Makes a legal move with all that follows from it. Position::unmake() cannot take that back.
inline void advance(Position& position, const Rules& rules, Move move) {
  if (move == Move::resign) return resign_side(position, rules);
  position.make(move);
  retire_finishers(position, rules);
}

// Whether the goals or the resignations have ended the game, so that no move is legal.
bool goals_end_play(const Position& position, const Rules& rules);

}  // namespace yueqi::checkers
