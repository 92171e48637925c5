#include "engine/checkers/rules/outcome.h"

#include <algorithm>
#include <vector>

#include "engine/base/text.h"
#include "engine/checkers/rules/move_generation.h"
#include "engine/checkers/rules/sides.h"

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

// Higher is better: first the sides that have finished, and then the rest, by their armies' average progress if the
// move limit has fallen. Last come those that have resigned, the earliest last of all.
int merit_of(const Position& position, ArmySet side, Cause cause) {
  constexpr int finished_merit = 1'000'000;
  constexpr int full_progress = 60;
  if (position.has_resigned(first_of(side))) {
    const auto resigners = position.resigners();
    return static_cast<int>(std::ranges::find(resigners, first_of(side)) - resigners.begin()) - finished_merit;
  }
  if ((side & ~position.retired()) == 0) {
    int merit = finished_merit;
    for (auto army = position.finishers().rbegin(); !is_among(*army, side); ++army) ++merit;
    return merit;
  }
  if (cause != Cause::move_limit) return 0;
  int progress = 0;
  for (const Army army : position.seats()) {
    if (is_among(army, side)) progress += position.is_retired(army) ? full_progress : position.progress(army);
  }
  constexpr int multiple_of_all_sizes = 60;
  return progress * multiple_of_all_sizes / std::popcount(side);
}

// The outcome of a game that plays on.
Outcome rank_sides(const Position& position, const Rules& rules, Cause cause) {
  ByArmy<int> merits;
  for (const Army army : position.seats()) merits[army] = merit_of(position, side_of(position, rules, army), cause);
  Outcome outcome{cause, std::nullopt};
  ArmySet best = 0;
  for (const Army army : position.seats()) {
    const auto ahead = std::ranges::count_if(position.seats(), [&](Army other) {
      return merits[other] > merits[army] && first_of(side_of(position, rules, other)) == other;
    });
    if (ahead == 0) best |= only(army);
    const bool is_settled = outcome.is_over() || (side_of(position, rules, army) & ~position.retired()) == 0;
    if (rules.places && is_settled) outcome.places[army] = static_cast<std::uint8_t>(ahead + 1);
  }
  if (outcome.is_over() && best == side_of(position, rules, first_of(best))) {
    outcome.winner = first_of(best);
    outcome.partners = best & ~only(first_of(best));
  }
  return outcome;
}

// "5, 1 = 3", or empty if no place is taken.
std::string places_text(const Outcome& outcome, const Game& game) {
  std::vector<std::string> places;
  for (int place = 1; place <= army_count; ++place) {
    std::vector<std::string> sides;
    for (const Army army : game.position().seats()) {
      const ArmySet side = side_of(game.position(), game.rules(), army);
      if (outcome.places[army] == place && first_of(side) == army) sides.push_back(team_text(side));
    }
    if (!sides.empty()) places.push_back(join(sides, " = "));
  }
  return join(places, ", ");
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
  if (outcome.partners != 0) {
    return sentence("the limit of {} moves per army is reached, and team {} has made the most progress", limit,
                    outcome.result());
  }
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
  if (last_side(position, rules) != 0) return rank_sides(position, rules, Cause::resignation);
  if (plays_on(position, rules)) {
    return rank_sides(position, rules, goals_end_play(position, rules) ? Cause::finished : Cause::none);
  }
  Outcome outcome;
  for (const Army army : position.seats()) {
    if (!position.has_finished(army) || position.has_resigned(army)) continue;
    if (outcome.is_over()) return {Cause::dead_heat, std::nullopt};
    outcome = {Cause::finished, army};
  }
  if (outcome.winner && rules.ccerl_endings && second_army_can_equalise(position, rules, *outcome.winner)) {
    return {Cause::last_reply, std::nullopt};
  }
  return outcome;
}

Outcome judge_move_limit(const Position& position, const Rules& rules) {
  if (plays_on(position, rules)) return rank_sides(position, rules, Cause::move_limit);
  const auto seats = position.seats();
  const auto progress = [&](Army army) { return position.has_resigned(army) ? INT32_MIN : position.progress(army); };
  const Army leader = std::ranges::max(seats, {}, progress);
  const bool decided =
      !rules.ccerl_endings && seats.size() > 1 && std::ranges::count(seats, progress(leader), progress) == 1;
  return {Cause::move_limit, decided ? std::optional(leader) : std::nullopt};
}

Outcome judge_repetition(const Position& position, const Rules& rules) {
  if (plays_on(position, rules)) return rank_sides(position, rules, Cause::repetition);
  return {Cause::repetition, std::nullopt};
}

Outcome judge(const Game& game) {
  const Position& position = game.position();
  const Outcome outcome = judge_goals(position, game.rules());
  if (outcome.is_over()) return outcome;
  if (game.occurrences(position.key()) >= 3) return judge_repetition(position, game.rules());
  if (game.plies_to_limit() <= 0) return judge_move_limit(position, game.rules());
  if (game.rules().ccerl_endings && legal_moves(position, game.rules()).empty()) {
    return {Cause::shut_in,
            position.seat_count() == 2 ? std::optional(position.after(position.mover())) : std::nullopt};
  }
  return outcome;
}

Sentence describe(const Outcome& outcome, const Game& game) {
  const int mover = number_of(game.position().mover());
  if (const std::string places = places_text(outcome, game); !places.empty()) {
    if (outcome.cause == Cause::finished) return sentence("the armies have finished in the order {}", places);
    if (outcome.cause == Cause::resignation) return sentence("the others have resigned; the order is {}", places);
    if (outcome.cause == Cause::repetition) return sentence("third repetition; the order is {}", places);
    if (outcome.cause == Cause::none) return sentence("Army {} is to move; the order so far is {}", mover, places);
    return sentence("the limit of {} moves per army is reached; the order is {}", game.rules().move_limit, places);
  }
  switch (outcome.cause) {
    case Cause::finished:
      if (outcome.partners != 0) return sentence("Team {} has filled its goals", outcome.result());
      return describe_finish(game.position(), outcome.winner.value_or(Army::one));
    case Cause::resignation:
      if (outcome.partners != 0) return sentence("Team {} wins, as the others have resigned", outcome.result());
      return sentence("Army {} wins, as the others have resigned", outcome.result());
    case Cause::dead_heat: return sentence("more than one army has finished");
    case Cause::last_reply: return sentence("Army {} can fill its goal with the last reply", mover);
    case Cause::shut_in: return sentence("Army {} has no move", mover);
    case Cause::repetition: return sentence("third repetition");
    case Cause::move_limit: return describe_move_limit(outcome, game);
    case Cause::none: break;
  }
  return sentence("Army {} is to move", mover);
}

}  // namespace yueqi::checkers
