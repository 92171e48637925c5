#include "engine/checkers/eval/multiplayer_network.h"

namespace yueqi::embedded {
std::string_view checkers_multiplayer_network();
}

namespace yueqi::checkers {
namespace {

struct NarrowNetwork : IntegerLayers<multiplayer_features::first_strangers>, NetworkFile<NarrowNetwork> {
  static constexpr std::string_view magic = MultiplayerNetwork::magic;
  static constexpr std::uint32_t format_version = 2;
};

}  // namespace

std::string_view MultiplayerNetwork::embedded_bytes() { return embedded::checkers_multiplayer_network(); }

std::shared_ptr<const MultiplayerNetwork> MultiplayerNetwork::parse(std::string_view bytes) {
  if (ByteReader reader(bytes); version_of(reader) > NarrowNetwork::format_version) return NetworkFile::parse(bytes);
  const auto narrow = NarrowNetwork::parse(bytes);
  auto network = std::make_shared<MultiplayerNetwork>();
  for (MultiplayerLayers& layers : network->by_kind) {
    std::ranges::copy(narrow->inputs, layers.inputs.begin());
    std::ranges::copy(narrow->shortcuts, layers.shortcuts.begin());
    layers.outputs = narrow->outputs;
    layers.output_biases = narrow->output_biases;
    layers.gain_biases = narrow->gain_biases;
  }
  return network;
}

TableKind kind_of_table(const Position& position, const Rules& rules, const Habits& habits) {
  if (rules.long_hops) return TableKind::long_hops;
  if (!rules.teams.empty() && side_count(position, rules) < position.seat_count()) return TableKind::teams;
  return habits.values == Habits().values ? TableKind::careful : TableKind::careless;
}

void MultiplayerLayers::refresh(Accumulator& accumulator, const Position& position, const Rules& rules,
                                const Habits& habits, Army viewer) const {
  vectorised([&] {
    Accumulator fresh{};
    multiplayer_features::add_table_inputs(position, rules, habits, viewer,
                                           [&](int input) { add_input(fresh, input); });
    accumulator = fresh;
  });
}

float MultiplayerLayers::moves_to_go(const Accumulator& accumulator, Army first, std::span<const Move> path,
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
