#include "engine/checkers/eval/multiplayer_network.h"

namespace yueqi::embedded {
std::string_view checkers_multiplayer_network();
}

namespace yueqi::checkers {

std::string_view MultiplayerNetwork::embedded_bytes() { return embedded::checkers_multiplayer_network(); }

void MultiplayerNetwork::refresh(Accumulator& accumulator, const Position& position, Army viewer) const {
  vectorised([&] {
    Accumulator fresh{};
    for (const Army army : position.seats()) {
      for (const Cell cell : position.men(army)) add_input(fresh, multiplayer_features::man_input(viewer, army, cell));
    }
    accumulator = fresh;
  });
}

float MultiplayerNetwork::moves_to_go(const Accumulator& accumulator, Army first, std::span<const Move> path,
                                      const Position& position, const Rules& rules, Army viewer, Hidden& hidden) const {
  const multiplayer_features::SurveyInputs survey_inputs(position, rules, viewer);
  const int scaled = vectorised([&] {
    Accumulator whole = accumulator;
    Army army = first;
    // A pass begins and ends on the same cell, so its two rows cancel.
    for (const Move move : path) {
      add_input(whole, multiplayer_features::man_input(viewer, army, target(move)));
      remove_input(whole, multiplayer_features::man_input(viewer, army, origin(move)));
      army = position.after(army);
    }
    for (const int input : survey_inputs) add_input(whole, input);
    return score(whole, multiplayer_features::score_output(position, viewer), hidden);
  });
  return static_cast<float>(scaled) / output_scale;
}

}  // namespace yueqi::checkers
