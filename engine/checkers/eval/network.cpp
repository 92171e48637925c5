#include "engine/checkers/eval/network.h"

#include <algorithm>

#include "engine/simd/vectorised.h"

namespace yueqi::embedded {
std::string_view checkers_network();
}

namespace yueqi::checkers {

std::string_view Network::embedded_bytes() { return embedded::checkers_network(); }

void Network::refresh(Accumulator& accumulator, const Position& position, Army viewer) const {
  accumulator = {};
  for (const Army army : position.seats()) {
    for (const Cell cell : position.men(army)) add_input(accumulator, features::man_input(viewer, army, cell));
  }
}

void Network::advance(Accumulator& next, const Accumulator& last, Army viewer, Move own, Move reply) const {
  // A pass begins and ends on the same cell, so its two rows cancel.
  const int own_from = features::man_input(viewer, viewer, origin(own));
  const int own_to = features::man_input(viewer, viewer, target(own));
  const int reply_from = features::man_input(viewer, opposite(viewer), origin(reply));
  const int reply_to = features::man_input(viewer, opposite(viewer), target(reply));
  vectorised([&] {
    std::int16_t* __restrict const sums = next.sums.data();
    for (int sum = 0; sum < features::sum_count; ++sum) {
      sums[sum] = static_cast<std::int16_t>(last.sums[sum] + inputs[own_to][sum] - inputs[own_from][sum] +
                                            inputs[reply_to][sum] - inputs[reply_from][sum]);
    }
  });
  next.shortcut = last.shortcut + shortcuts[own_to] - shortcuts[own_from] + shortcuts[reply_to] - shortcuts[reply_from];
}

int Network::evaluate(const Accumulator& accumulator, const Position& position, const Rules& rules,
                      Hidden& hidden) const {
  const features::SurveyInputs survey_inputs(position, rules);
  const int lead = vectorised([&] {
    Accumulator whole = accumulator;
    for (const int input : survey_inputs) add_input(whole, input);
    return in_hundredths(score(whole, features::score_output(position), hidden));
  });
  return std::clamp(lead, -highest_evaluation, highest_evaluation);
}

int Network::evaluate(const Position& position, const Rules& rules) const {
  Accumulator accumulator;
  Hidden hidden;
  refresh(accumulator, position, position.mover());
  return evaluate(accumulator, position, rules, hidden);
}

}  // namespace yueqi::checkers
