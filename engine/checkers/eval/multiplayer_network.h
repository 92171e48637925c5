// The network for any seating. It tells how many moves each army still needs, and has a policy for its moves.
#pragma once

#include <span>
#include <string_view>

#include "engine/checkers/eval/layers.h"
#include "engine/checkers/eval/multiplayer_features.h"
#include "engine/checkers/eval/network_file.h"

namespace yueqi::checkers {

// Each is played so differently that it has layers of its own. A table is of the last kind that fits it.
enum class TableKind : std::uint8_t { careful, careless, teams, long_hops };
constexpr std::array<std::string_view, 4> table_kind_names = {"careful", "careless", "teams", "long-hops"};

TableKind kind_of_table(const Position& position, const Rules& rules, const Habits& habits);

struct MultiplayerLayers : IntegerLayers<multiplayer_features::input_count> {
  // Both need a position for which multiplayer_features::describe() holds.
  void refresh(Accumulator& accumulator, const Position& position, const Rules& rules, const Habits& habits,
               Army viewer) const;
  // For the `position` that `path` has made of the accumulator's, in which `first` was to move. Also fills `hidden`.
  float moves_to_go(const Accumulator& accumulator, Army first, std::span<const Move> path, const Position& position,
                    const Rules& rules, Army viewer, Hidden& hidden) const;
};

struct MultiplayerNetwork : NetworkFile<MultiplayerNetwork> {
  static constexpr std::string_view magic = "YQCM";
  static constexpr std::uint32_t format_version = 3;
  static std::string_view embedded_bytes();
  // Throws Error. A network before version 3 judges every kind of table as it did.
  static std::shared_ptr<const MultiplayerNetwork> parse(std::string_view bytes);

  template <typename Self, typename Visitor>
  static void for_each_row(Self& network, const Visitor& visit) {
    for (auto& layers : network.by_kind) MultiplayerLayers::for_each_row(layers, visit);
  }

  const MultiplayerLayers& layers_for(const Position& position, const Rules& rules, const Habits& habits) const {
    return by_kind[static_cast<std::size_t>(kind_of_table(position, rules, habits))];
  }

  std::array<MultiplayerLayers, table_kind_names.size()> by_kind;
};

}  // namespace yueqi::checkers
