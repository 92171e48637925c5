// Outcomes in words. Each sentence is whole, with only names and numbers filled in, so that it can be translated.

#include "engine/xiangqi/board/move_text.h"
#include "engine/xiangqi/rules/outcome.h"

namespace yueqi::xiangqi {
namespace {

struct NamedVictim {
  NamedVictim(const Repetition& repetition, Side chaser, const Position& position)
      : kind(piece_name(~chaser, kind_of(repetition.victims[index(chaser)]))),
        square(to_text(position.square_of(repetition.victims[index(chaser)]))) {}

  Sentence kind;
  std::string square;
};

Sentence describe_chase(const Repetition& repetition, Side loser, const Position& position) {
  const NamedVictim victim(repetition, loser, position);
  if (repetition.offences[index(~loser)] == Offence::chase) {
    return sentence(
        "{} chases the {} on {} on every move, and a rook pinned by a knight may not be chased even in answer to a "
        "chase",
        side_name(loser), victim.kind, victim.square);
  }
  return sentence("{} chases the {} on {} on every move", side_name(loser), victim.kind, victim.square);
}

Sentence describe_mixture(const Repetition& repetition, Side loser, const Position& position) {
  const Sentence name = side_name(loser);
  if (repetition.offences[index(~loser)] == Offence::jointly_forcing) {
    return sentence("both sides force on every move, but {} needs a joint chase for it, so {} is the worse offender",
                    side_name(~loser), name);
  }
  if (repetition.victims[index(loser)] != Piece::none) return describe_chase(repetition, loser, position);
  const auto has = [&](Label label) { return (repetition.labels[index(loser)] & bit_of(label)) != 0; };
  const bool chases = has(Label::chase) || has(Label::joint_chase);
  if (!has(Label::mate_threat)) {
    return has(Label::check) ? sentence("{} checks or chases on every move", name)
                             : sentence("{} chases one piece or another on every move", name);
  }
  if (has(Label::check)) {
    return chases ? sentence("{} checks, threatens mate or chases on every move", name)
                  : sentence("{} checks or threatens mate on every move", name);
  }
  return chases ? sentence("{} threatens mate or chases on every move", name)
                : sentence("{} threatens mate on every move", name);
}

Sentence describe_loss(const Repetition& repetition, Side loser, const Position& position) {
  const Offence offence = repetition.offences[index(loser)];
  const Sentence name = side_name(loser);
  if (repetition.rule == RepetitionRule::sky && repetition.offences[index(~loser)] != Offence::none) {
    return sentence("both sides check or chase on every move, and {} must vary first, at its cap of {} moves", name,
                    repetition.caps[index(loser)]);
  }
  if (offence == Offence::check) return sentence("{} checks on every move", name);
  if (offence == Offence::check_or_chase) return sentence("{} checks or chases on every move", name);
  if (offence != Offence::chase) return describe_mixture(repetition, loser, position);
  if (repetition.rule != RepetitionRule::sky) return describe_chase(repetition, loser, position);
  // Here a chase in answer to a check may have had another victim.
  const NamedVictim victim(repetition, loser, position);
  return sentence("{} chases on every move, and would chase the {} on {} more than {} times", name, victim.kind,
                  victim.square, repetition.caps[index(loser)]);
}

Sentence describe_run(const Repetition& run, Side loser, const Position& position) {
  const Sentence name = side_name(loser);
  const int cap = run.caps[index(loser)];
  if (run.offences[index(loser)] == Offence::check) return sentence("{} checks more than {} times in a row", name, cap);
  if (run.offences[index(loser)] == Offence::check_or_chase) {
    return sentence("{} checks or chases more than {} times in a row", name, cap);
  }
  const NamedVictim victim(run, loser, position);
  return sentence("{} chases the {} on {} more than {} times in a row", name, victim.kind, victim.square, cap);
}

Sentence describe_innocent_loop(RepetitionRule rule) {
  switch (rule) {
    case RepetitionRule::chinese:
      return sentence("third repetition, and neither side checks, threatens mate or chases throughout");
    case RepetitionRule::sky:
      return sentence("third repetition, and neither side would ever pass a cap on checks or chases");
    case RepetitionRule::allow_chase: return sentence("third repetition, and neither side checks throughout");
    case RepetitionRule::asian:
    case RepetitionRule::computer: break;
  }
  return sentence("third repetition, and neither side checks or chases throughout");
}

Sentence describe_draw(const Repetition& repetition, const Position& position) {
  const Offence offence = repetition.offences[0];
  if (offence == Offence::none) return describe_innocent_loop(repetition.rule);
  if (offence == Offence::check && repetition.offences[1] == Offence::check) {
    return sentence(
        "third repetition, and both sides offend alike: Red checks on every move and Black checks on every move");
  }
  if (repetition.rule == RepetitionRule::sky) {
    return sentence("third repetition, and both sides would pass a cap on checks or chases in the same round");
  }
  if (offence == Offence::forcing) {
    return sentence(
        "third repetition, and both sides offend alike: each checks, threatens mate or chases on every move");
  }
  if (offence == Offence::jointly_forcing) {
    return sentence(
        "third repetition, and both sides offend alike: each forces on every move, with a joint chase among them");
  }
  const NamedVictim of_red(repetition, Side::red, position);
  const NamedVictim of_black(repetition, Side::black, position);
  return sentence(
      "third repetition, and both sides offend alike: Red chases the {} on {} on every move and Black chases the {} on "
      "{} on every move",
      of_red.kind, of_red.square, of_black.kind, of_black.square);
}

}  // namespace

Sentence describe(const Outcome& outcome, const Game& game) {
  using Cause = Outcome::Cause;
  const Repetition& repetition = outcome.repetition;
  const Sentence mover = side_name(game.position().side_to_move());
  switch (outcome.cause) {
    case Cause::checkmate: return sentence("{} is checkmated", mover);
    case Cause::stalemate: return sentence("{} is stalemated, which loses", mover);
    case Cause::repetition:
      return repetition.loser ? describe_loss(repetition, *repetition.loser, game.position())
                              : describe_draw(repetition, game.position());
    case Cause::no_capture_limit:
      return outcome.odd_limit ? sentence("{} plies without a capture", game.no_capture_plies())
                               : sentence("{} rounds without a capture", game.no_capture_plies() / 2);
    case Cause::no_attackers: return sentence("neither side has a rook, knight, cannon or pawn");
    case Cause::forcing_run: return describe_run(repetition, *repetition.loser, game.position());
    case Cause::none: break;
  }
  return game.in_check() ? sentence("{} is to move and is in check", mover) : sentence("{} is to move", mover);
}

}  // namespace yueqi::xiangqi
