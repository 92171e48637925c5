#include "engine/checkers/eval/crowd_network.h"

#include "engine/base/files.h"

namespace yueqi::embedded {
std::string_view checkers_crowd_network();
}

namespace yueqi::checkers {

std::shared_ptr<const CrowdNetwork> CrowdNetwork::embedded() {
  static const std::shared_ptr<const CrowdNetwork> network = parse(embedded::checkers_crowd_network());
  return network;
}

std::shared_ptr<const CrowdNetwork> CrowdNetwork::parse(std::string_view bytes) {
  auto network = std::make_shared<CrowdNetwork>();
  network->read(bytes, magic);
  return network;
}

std::shared_ptr<const CrowdNetwork> CrowdNetwork::load(const std::string& file) {
  return parse_file(to_path(file), size_limit, parse);
}

void CrowdNetwork::refresh(Accumulator& accumulator, const Position& position, Army viewer) const {
  vectorised([&] {
    Accumulator fresh{};
    for (const Army army : position.seats()) {
      for (const Cell cell : position.men(army)) add_input(fresh, crowd_features::man_input(viewer, army, cell));
    }
    accumulator = fresh;
  });
}

float CrowdNetwork::moves_to_go(const Accumulator& accumulator, Army first, std::span<const Move> path,
                                const Position& position, const Rules& rules, Army viewer, Hidden& hidden) const {
  const crowd_features::SurveyInputs survey_inputs(position, rules, viewer);
  const int scaled = vectorised([&] {
    Accumulator whole = accumulator;
    Army army = first;
    // A pass begins and ends on the same cell, so its two rows cancel.
    for (const Move move : path) {
      add_input(whole, crowd_features::man_input(viewer, army, target(move)));
      remove_input(whole, crowd_features::man_input(viewer, army, origin(move)));
      army = position.after(army);
    }
    for (const int input : survey_inputs) add_input(whole, input);
    return score(whole, crowd_features::score_output(position, viewer), hidden);
  });
  return static_cast<float>(scaled) / output_scale;
}

}  // namespace yueqi::checkers
