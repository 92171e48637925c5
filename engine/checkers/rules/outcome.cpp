#include "engine/checkers/rules/outcome.h"

#include <algorithm>

#include "engine/checkers/rules/move_generation.h"
#include "engine/checkers/rules/outcome_text.h"

namespace yueqi::checkers {
namespace {

using Cause = Outcome::Cause;

bool second_army_can_equalise(const Position& position, const Rules& rules, Army finisher) {
  const Army mover = position.mover();
  if (position.seat_count() != 2 || position.seat_of(finisher) != 0 || mover == finisher) return false;
  if (position.men_in_goal(finisher) != full_army || position.men_in_goal(mover) != full_army - 1) return false;
  return std::ranges::any_of(moves_of(position, rules, mover),
                             [&](Move move) { return !in_goal(mover, origin(move)) && in_goal(mover, target(move)); });
}

Sentence describe_finish(const Position& position, Army army) {
  if (!position.goal_is_full(army)) return sentence("Army {} has all its men in its goal", number_of(army));
  const int strangers = full_army - position.men_in_goal(army);
  if (strangers == 0) return sentence("Army {} has filled its goal", number_of(army));
  return sentence("Army {} has filled its goal, where other armies hold {} of the ten cells", number_of(army),
                  strangers);
}

Sentence describe_move_limit(const Outcome& outcome, const Game& game) {
  const int limit = game.rules().move_limit;
  if (outcome.winner) {
    return sentence("the limit of {} moves per army is reached, and army {} has made the most progress", limit,
                    number_of(*outcome.winner));
  }
  if (game.rules().ccerl_endings || game.position().seat_count() == 1)
    return sentence("the limit of {} moves per army is reached", limit);
  return sentence("the limit of {} moves per army is reached, and the leaders have made equal progress", limit);
}

}  // namespace

Outcome judge_goals(const Position& position, const Rules& rules) {
  Outcome outcome;
  for (const Army army : position.seats()) {
    if (!position.has_finished(army)) continue;
    if (outcome.is_over()) return {Cause::dead_heat, std::nullopt};
    outcome = {Cause::finished, army};
  }
  if (outcome.winner && rules.ccerl_endings && second_army_can_equalise(position, rules, *outcome.winner)) {
    return {Cause::last_reply, std::nullopt};
  }
  return outcome;
}

Outcome judge_move_limit(const Position& position, const Rules& rules) {
  const auto seats = position.seats();
  const auto progress = [&](Army army) { return position.progress(army); };
  const Army leader = std::ranges::max(seats, {}, progress);
  const bool decided =
      !rules.ccerl_endings && seats.size() > 1 && std::ranges::count(seats, progress(leader), progress) == 1;
  return {Cause::move_limit, decided ? std::optional(leader) : std::nullopt};
}

Outcome judge(const Game& game) {
  const Position& position = game.position();
  if (const Outcome outcome = judge_goals(position, game.rules()); outcome.is_over()) return outcome;
  if (game.occurrences(position.key()) >= 3) return {Cause::repetition, std::nullopt};
  if (game.plies_to_limit() <= 0) return judge_move_limit(position, game.rules());
  if (game.rules().ccerl_endings && legal_moves(position, game.rules()).empty()) {
    return {Cause::shut_in,
            position.seat_count() == 2 ? std::optional(position.after(position.mover())) : std::nullopt};
  }
  return {};
}

Sentence ruling(const Outcome& outcome, const Game& game) {
  const int mover = number_of(game.position().mover());
  switch (outcome.cause) {
    case Cause::finished: return describe_finish(game.position(), outcome.winner.value_or(Army::one));
    case Cause::dead_heat: return sentence("more than one army has finished");
    case Cause::last_reply: return sentence("Army {} can fill its goal with the last reply", mover);
    case Cause::shut_in: return sentence("Army {} has no move", mover);
    case Cause::repetition: return sentence("third repetition");
    case Cause::move_limit: return describe_move_limit(outcome, game);
    case Cause::none: break;
  }
  return sentence("Army {} is to move", mover);
}

std::string describe(const Outcome& outcome, const Game& game) { return ruling(outcome, game).english(); }

}  // namespace yueqi::checkers
