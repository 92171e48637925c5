#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/xiangqi/rules/game.h"
#include "engine/xiangqi/rules/repetition.h"

namespace yueqi::xiangqi {

struct Rules {
  RepetitionRule repetition = RepetitionRule::asian;
  int quiet_round_limit = 50;  // 0 is no limit
};

struct Outcome {
  enum class Cause : std::uint8_t { none, checkmate, stalemate, repetition, no_capture_limit, no_attackers };

  Cause cause = Cause::none;
  std::optional<Side> winner;
  Repetition repetition;  // if that is the cause

  bool is_over() const { return cause != Cause::none; }
  // 1-0, 0-1, 1/2-1/2 or *.
  std::string_view result() const {
    return !is_over() ? "*" : !winner ? "1/2-1/2" : winner == Side::red ? "1-0" : "0-1";
  }
};

inline bool reached_no_capture_limit(const Game& game, const Rules& rules) {
  return rules.quiet_round_limit > 0 && game.no_capture_plies() >= 2 * rules.quiet_round_limit;
}

inline bool has_no_attackers(const Position& position) { return (position.pieces() & attacking_pieces) == 0; }

// How the game stands after its last move.
Outcome judge(const Game& game, const Rules& rules = {});

// The reason in words, such as "Red chases the cannon on b7 on every move".
std::string describe(const Outcome& outcome, const Game& game);

}  // namespace yueqi::xiangqi
