#include "engine/xiangqi/rules/outcome.h"

#include "engine/base/format.h"
#include "engine/xiangqi/board/move_generation.h"
#include "engine/xiangqi/board/move_text.h"

namespace yueqi::xiangqi {
namespace {

using Cause = Outcome::Cause;
using Offence = Repetition::Offence;

std::string describe_offence(const Repetition& repetition, Side side, const Position& position) {
  if (repetition.offences[index(side)] == Offence::check) return formatted("{} checks on every move", name_of(side));
  const Piece victim = repetition.victims[index(side)];
  return formatted("{} chases the {} on {} on every move", name_of(side), name_of(kind_of(victim)),
                   to_text(position.square_of(victim)));
}

std::string describe_repetition(const Repetition& repetition, const Position& position) {
  const bool alike = repetition.offences[0] == repetition.offences[1];
  if (repetition.loser) {
    return describe_offence(repetition, *repetition.loser, position) +
           (alike ? ", and a rook pinned by a knight may not be chased even in answer to a chase" : "");
  }
  if (repetition.offences[0] == Offence::none) return "third repetition, and neither side checks or chases throughout";
  return formatted("third repetition, and both sides offend alike: {} and {}",
                   describe_offence(repetition, Side::red, position),
                   describe_offence(repetition, Side::black, position));
}

}  // namespace

Outcome judge(const Game& game, const Rules& rules) {
  const Position& position = game.position();
  if (!has_legal_move(position)) {
    return {game.in_check() ? Cause::checkmate : Cause::stalemate, ~position.side_to_move(), {}};
  }
  if (const int second = game.plies_since_occurrence()) {
    if (const int first = game.plies_since_occurrence(second)) {
      const Repetition repetition = judge_repetition(game, first, rules.repetition);
      Outcome outcome{Cause::repetition, std::nullopt, repetition};
      if (repetition.loser) outcome.winner = ~*repetition.loser;
      return outcome;
    }
  }
  if (reached_no_capture_limit(game, rules)) return {Cause::no_capture_limit, std::nullopt, {}};
  return {has_no_attackers(position) ? Cause::no_attackers : Cause::none, std::nullopt, {}};
}

std::string describe(const Outcome& outcome, const Game& game) {
  const std::string_view mover = name_of(game.position().side_to_move());
  switch (outcome.cause) {
    case Cause::checkmate: return formatted("{} is checkmated", mover);
    case Cause::stalemate: return formatted("{} is stalemated, which loses", mover);
    case Cause::repetition: return describe_repetition(outcome.repetition, game.position());
    case Cause::no_capture_limit: return formatted("{} rounds without a capture", game.no_capture_plies() / 2);
    case Cause::no_attackers: return "neither side has a rook, knight, cannon or pawn";
    case Cause::none: break;
  }
  return formatted("{} is to move{}", mover, game.in_check() ? " and is in check" : "");
}

}  // namespace yueqi::xiangqi
