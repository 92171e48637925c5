#pragma once

#include <cstdint>

#include "engine/base/teams.h"
#include "engine/checkers/rules/star.h"

namespace yueqi::checkers {

struct Rules {
  // What a man may do in the four corners that are neither its home nor its goal.
  enum class Corners : std::uint8_t { open, pass, closed };

  Corners corners = Corners::open;
  bool goal_lock = false;  // a man never leaves its goal, even in the middle of a chain
  bool long_hops = false;  // over one man at any distance, to land as far behind it
  int move_limit = 150;    // moves per army; 0 is no limit
  // The move limit draws, an army that cannot move loses, and the second army draws if it can finish straight after
  // the first.
  bool ccerl_endings = false;
  Teams teams{};               // a team finishes when all its armies have
  bool partners_fill = false;  // a partner's men that are still at home help to fill a goal
  bool places = false;         // the game goes on until one side is left

  static Rules ccerl() { return {.goal_lock = true, .move_limit = 120, .ccerl_endings = true}; }

  const CellSet& stops(Army army) const { return corners == Corners::open ? star.all : star.diamond[army]; }
  const CellSet& passages(Army army) const { return corners == Corners::closed ? star.diamond[army] : star.all; }
  bool locks(Army army, Cell from, Cell to) const { return goal_lock && in_goal(army, from) && !in_goal(army, to); }

  bool operator==(const Rules&) const = default;
};

}  // namespace yueqi::checkers
