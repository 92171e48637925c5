// Outcomes in words. Each sentence is whole, with only names and numbers filled in, so that it can be translated.
#include "engine/base/format.h"
#include "engine/xiangqi/board/move_text.h"
#include "engine/xiangqi/rules/outcome.h"

namespace yueqi::xiangqi {
namespace {

using Offence = Repetition::Offence;

struct NamedVictim {
  NamedVictim(const Repetition& repetition, Side chaser, const Position& position)
      : kind(name_of(kind_of(repetition.victims[index(chaser)]))),
        square(to_text(position.square_of(repetition.victims[index(chaser)]))) {}

  std::string_view kind;
  std::string square;
};

std::string describe_loss(const Repetition& repetition, Side loser, const Position& position) {
  if (repetition.offences[index(loser)] == Offence::check) return formatted("{} checks on every move", name_of(loser));
  const NamedVictim victim(repetition, loser, position);
  if (repetition.offences[index(~loser)] == Offence::chase) {
    return formatted(
        "{} chases the {} on {} on every move, and a rook pinned by a knight may not be chased even in answer to a "
        "chase",
        name_of(loser), victim.kind, victim.square);
  }
  return formatted("{} chases the {} on {} on every move", name_of(loser), victim.kind, victim.square);
}

std::string describe_draw(const Repetition& repetition, const Position& position) {
  if (repetition.offences[0] == Offence::none) return "third repetition, and neither side checks or chases throughout";
  if (repetition.offences[0] == Offence::check) {
    return "third repetition, and both sides offend alike: Red checks on every move and Black checks on every move";
  }
  const NamedVictim of_red(repetition, Side::red, position);
  const NamedVictim of_black(repetition, Side::black, position);
  return formatted(
      "third repetition, and both sides offend alike: Red chases the {} on {} on every move and Black chases the {} on "
      "{} on every move",
      of_red.kind, of_red.square, of_black.kind, of_black.square);
}

}  // namespace

std::string describe(const Outcome& outcome, const Game& game) {
  using Cause = Outcome::Cause;
  const Repetition& repetition = outcome.repetition;
  const std::string_view mover = name_of(game.position().side_to_move());
  switch (outcome.cause) {
    case Cause::checkmate: return formatted("{} is checkmated", mover);
    case Cause::stalemate: return formatted("{} is stalemated, which loses", mover);
    case Cause::repetition:
      return repetition.loser ? describe_loss(repetition, *repetition.loser, game.position())
                              : describe_draw(repetition, game.position());
    case Cause::no_capture_limit:
      return outcome.odd_limit ? formatted("{} plies without a capture", game.no_capture_plies())
                               : formatted("{} rounds without a capture", game.no_capture_plies() / 2);
    case Cause::no_attackers: return "neither side has a rook, knight, cannon or pawn";
    case Cause::none: break;
  }
  return game.in_check() ? formatted("{} is to move and is in check", mover) : formatted("{} is to move", mover);
}

}  // namespace yueqi::xiangqi
