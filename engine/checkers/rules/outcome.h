#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "engine/base/sentence.h"
#include "engine/checkers/rules/game.h"

namespace yueqi::checkers {

struct Outcome {
  enum class Cause : std::uint8_t {
    none,
    finished,
    resignation,
    dead_heat,
    last_reply,
    shut_in,
    repetition,
    move_limit
  };

  Cause cause = Cause::none;
  std::optional<Army> winner;  // of a team, its first army
  ArmySet partners = 0;        // the winner's
  // Only when playing for places: from 1, or 0 while it is open. Partners and equals share one.
  ByArmy<std::uint8_t> places{};

  bool is_over() const { return cause != Cause::none; }
  ArmySet winners() const { return winner ? only(*winner) | partners : 0; }
  // The winner's number, a team such as 1+4, 1/2-1/2 or *.
  std::string result() const { return !is_over() ? "*" : winner ? team_text(winners()) : "1/2-1/2"; }
};

// Whether an army has finished, and what follows. A man that returns home can fill another army's goal, so every
// army is tested, and not only the last to move.
Outcome judge_goals(const Position& position, const Rules& rules);
// The result if the move limit falls in this position.
Outcome judge_move_limit(const Position& position, const Rules& rules);
// The result if this position has come for the third time.
Outcome judge_repetition(const Position& position, const Rules& rules);
// How the game stands after its last move.
Outcome judge(const Game& game);

// The reason in words, such as "Army 1 has filled its goal".
Sentence describe(const Outcome& outcome, const Game& game);

}  // namespace yueqi::checkers
