// The network for any seating. It tells how many moves each army still needs, and has a policy for its moves.
#pragma once

#include <span>
#include <string_view>

#include "engine/checkers/eval/layers.h"
#include "engine/checkers/eval/multiplayer_features.h"

namespace yueqi::checkers {

struct MultiplayerNetwork : IntegerLayers<MultiplayerNetwork, multiplayer_features::input_count> {
  static constexpr std::string_view magic = "YQCM";
  static std::string_view embedded_bytes();

  // Both need a position for which multiplayer_features::describe() holds.
  void refresh(Accumulator& accumulator, const Position& position, Army viewer) const;
  // For the `position` that `path` has made of the accumulator's, in which `first` was to move. Also fills `hidden`.
  float moves_to_go(const Accumulator& accumulator, Army first, std::span<const Move> path, const Position& position,
                    const Rules& rules, Army viewer, Hidden& hidden) const;
};

}  // namespace yueqi::checkers
