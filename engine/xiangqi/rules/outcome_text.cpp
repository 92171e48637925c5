// Outcomes in words. Each sentence is whole, with only names and numbers filled in, so that it can be translated.
#include "engine/base/format.h"
#include "engine/xiangqi/board/move_text.h"
#include "engine/xiangqi/rules/outcome.h"

namespace yueqi::xiangqi {
namespace {

struct NamedVictim {
  NamedVictim(const Repetition& repetition, Side chaser, const Position& position)
      : kind(name_of(kind_of(repetition.victims[index(chaser)]))),
        square(to_text(position.square_of(repetition.victims[index(chaser)]))) {}

  std::string_view kind;
  std::string square;
};

std::string describe_chase(const Repetition& repetition, Side loser, const Position& position) {
  const NamedVictim victim(repetition, loser, position);
  if (repetition.offences[index(~loser)] == Offence::chase) {
    return formatted(
        "{} chases the {} on {} on every move, and a rook pinned by a knight may not be chased even in answer to a "
        "chase",
        name_of(loser), victim.kind, victim.square);
  }
  return formatted("{} chases the {} on {} on every move", name_of(loser), victim.kind, victim.square);
}

std::string describe_mixture(const Repetition& repetition, Side loser, const Position& position) {
  const std::string_view name = name_of(loser);
  if (repetition.offences[index(~loser)] == Offence::jointly_forcing) {
    return formatted("both sides force on every move, but {} needs a joint chase for it, so {} is the worse offender",
                     name_of(~loser), name);
  }
  if (repetition.victims[index(loser)] != Piece::none) return describe_chase(repetition, loser, position);
  const auto has = [&](Label label) { return (repetition.labels[index(loser)] & bit_of(label)) != 0; };
  const bool chases = has(Label::chase) || has(Label::joint_chase);
  if (!has(Label::mate_threat)) {
    return has(Label::check) ? formatted("{} checks or chases on every move", name)
                             : formatted("{} chases one piece or another on every move", name);
  }
  if (has(Label::check)) {
    return chases ? formatted("{} checks, threatens mate or chases on every move", name)
                  : formatted("{} checks or threatens mate on every move", name);
  }
  return chases ? formatted("{} threatens mate or chases on every move", name)
                : formatted("{} threatens mate on every move", name);
}

std::string describe_loss(const Repetition& repetition, Side loser, const Position& position) {
  const Offence offence = repetition.offences[index(loser)];
  const std::string_view name = name_of(loser);
  if (repetition.rule == RepetitionRule::sky && repetition.offences[index(~loser)] != Offence::none) {
    return formatted("both sides check or chase on every move, and {} must vary first, at its cap of {} moves", name,
                     repetition.caps[index(loser)]);
  }
  if (offence == Offence::check) return formatted("{} checks on every move", name);
  if (offence == Offence::check_or_chase) return formatted("{} checks or chases on every move", name);
  if (offence != Offence::chase) return describe_mixture(repetition, loser, position);
  if (repetition.rule != RepetitionRule::sky) return describe_chase(repetition, loser, position);
  // Here a chase in answer to a check may have had another victim.
  const NamedVictim victim(repetition, loser, position);
  return formatted("{} chases on every move, and would chase the {} on {} more than {} times", name, victim.kind,
                   victim.square, repetition.caps[index(loser)]);
}

std::string describe_run(const Repetition& run, Side loser, const Position& position) {
  const std::string_view name = name_of(loser);
  const int cap = run.caps[index(loser)];
  if (run.offences[index(loser)] == Offence::check)
    return formatted("{} checks more than {} times in a row", name, cap);
  if (run.offences[index(loser)] == Offence::check_or_chase) {
    return formatted("{} checks or chases more than {} times in a row", name, cap);
  }
  const NamedVictim victim(run, loser, position);
  return formatted("{} chases the {} on {} more than {} times in a row", name, victim.kind, victim.square, cap);
}

std::string describe_innocent_loop(RepetitionRule rule) {
  switch (rule) {
    case RepetitionRule::chinese:
      return "third repetition, and neither side checks, threatens mate or chases throughout";
    case RepetitionRule::sky: return "third repetition, and neither side would ever pass a cap on checks or chases";
    case RepetitionRule::allow_chase: return "third repetition, and neither side checks throughout";
    case RepetitionRule::asian:
    case RepetitionRule::computer: break;
  }
  return "third repetition, and neither side checks or chases throughout";
}

std::string describe_draw(const Repetition& repetition, const Position& position) {
  const Offence offence = repetition.offences[0];
  if (offence == Offence::none) return describe_innocent_loop(repetition.rule);
  if (offence == Offence::check && repetition.offences[1] == Offence::check) {
    return "third repetition, and both sides offend alike: Red checks on every move and Black checks on every move";
  }
  if (repetition.rule == RepetitionRule::sky) {
    return "third repetition, and both sides would pass a cap on checks or chases in the same round";
  }
  if (offence == Offence::forcing) {
    return "third repetition, and both sides offend alike: each checks, threatens mate or chases on every move";
  }
  if (offence == Offence::jointly_forcing) {
    return "third repetition, and both sides offend alike: each forces on every move, with a joint chase among them";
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
    case Cause::forcing_run: return describe_run(repetition, *repetition.loser, game.position());
    case Cause::none: break;
  }
  return game.in_check() ? formatted("{} is to move and is in check", mover) : formatted("{} is to move", mover);
}

}  // namespace yueqi::xiangqi
