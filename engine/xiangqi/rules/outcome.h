// Whether play has ended. The referee, the search and the mate solver all ask judge().
#pragma once

#include <climits>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/base/sentence.h"
#include "engine/xiangqi/board/move_generation.h"
#include "engine/xiangqi/rules/game.h"
#include "engine/xiangqi/rules/repetition.h"
#include "engine/xiangqi/rules/sky_rule.h"

namespace yueqi::xiangqi {

struct Rules {
  RepetitionRule repetition = RepetitionRule::asian;
  int no_capture_ply_limit = 100;  // the plies without a capture that draw; 0 is no limit

  int no_capture_limit() const { return no_capture_ply_limit; }
};

struct Outcome {
  enum class Cause : std::uint8_t {
    none,
    checkmate,
    stalemate,
    repetition,
    no_capture_limit,
    no_attackers,
    forcing_run
  };

  Cause cause = Cause::none;
  std::optional<Side> winner;
  Repetition repetition;   // if that or a forcing run is the cause
  bool odd_limit = false;  // the no-capture limit, if that is the cause, is no whole number of rounds

  bool is_over() const { return cause != Cause::none; }
  bool is_mate() const { return cause == Cause::checkmate || cause == Cause::stalemate; }
  // 1-0, 0-1, 1/2-1/2 or *.
  std::string_view result() const {
    return !is_over() ? "*" : !winner ? "1/2-1/2" : winner == Side::red ? "1-0" : "0-1";
  }
};

// How much of the judging a caller wants. The defaults are the referee's.
struct Scope {
  // A search finds out by itself that there is no move, and is told only where the no-capture limit would hide it.
  bool looks_for_mate = true;
  // A loop shorter than this could be played again, so it counts at its second occurrence. Others need their third.
  int replayable_plies = 0;
  // Positions that stood this many plies ago, or more, are not looked at.
  int known_plies = INT_MAX;
  Scrutiny scrutiny = Scrutiny::full;

  // For a node `ply` plies from the root. The move to be played and the reply to it are judged as the referee will.
  static constexpr Scope of_search(int ply) {
    return {false, ply, INT_MAX, ply <= 2 ? Scrutiny::full : Scrutiny::quick};
  }
  // For a solver whose results may depend on the last `plies` positions only.
  static constexpr Scope of_solver(int plies) { return {false, plies, plies, Scrutiny::quick}; }
};

inline bool reached_no_capture_limit(const Game& game, const Rules& rules) {
  return game.no_capture_plies() >= rules.no_capture_limit() && rules.no_capture_limit() > 0;
}

// A game that is still being played when it has reached its limit evidently has none.
inline Rules rules_going_on(const Game& game, const Rules& rules) {
  return reached_no_capture_limit(game, rules) ? Rules{rules.repetition, 0} : rules;
}

inline bool has_no_attackers(const Position& position) { return (position.pieces() & attacking_pieces) == 0; }

// Whether judge() looks for anything but a mate. A search asks this of every position, and mostly no more.
inline bool may_be_over(const Game& game, const Rules& rules) {
  return rules.repetition == RepetitionRule::sky || reached_no_capture_limit(game, rules) ||
         game.plies_since_occurrence() != 0 || has_no_attackers(game.position());
}

// How the game stands after its last move.
[[gnu::always_inline]] inline Outcome judge(const Game& game, const Rules& rules = {}, const Scope scope = {}) {
  using Cause = Outcome::Cause;
  const Position& position = game.position();
  if (rules.repetition == RepetitionRule::sky && may_pass_cap(game, scope.scrutiny)) {
    // Such a move is refused, so it cannot even mate.
    const Repetition run = judge_forcing_run(game, scope.scrutiny);
    if (run.loser) return {Cause::forcing_run, ~*run.loser, run};
  }
  const bool at_limit = reached_no_capture_limit(game, rules);
  if ((scope.looks_for_mate || at_limit) && !has_legal_move(position)) {
    return {game.in_check() ? Cause::checkmate : Cause::stalemate, ~position.side_to_move()};
  }
  if (!may_be_over(game, rules)) return {};
  if (const int second = game.plies_since_occurrence(); second != 0 && second < scope.known_plies) {
    const int first = game.plies_since_occurrence(second);
    const bool is_third = first != 0 && first < scope.known_plies;
    if (is_third || second < scope.replayable_plies) {
      const Repetition repetition =
          judge_repetition(game, is_third ? first : second, rules.repetition, scope.scrutiny, scope.known_plies);
      return {Cause::repetition, repetition.loser ? std::optional(~*repetition.loser) : std::nullopt, repetition};
    }
  }
  if (at_limit) return {Cause::no_capture_limit, std::nullopt, {}, rules.no_capture_limit() % 2 != 0};
  return {has_no_attackers(position) ? Cause::no_attackers : Cause::none};
}

// The reason in words, such as "Red chases the cannon on b7 on every move".
Sentence describe(const Outcome& outcome, const Game& game);

}  // namespace yueqi::xiangqi
