// The network for any seating. It tells how many moves each army still needs, and which moves are promising.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "engine/checkers/eval/crowd_features.h"
#include "engine/checkers/eval/layers.h"

namespace yueqi::checkers {

struct CrowdNetwork : IntegerLayers<crowd_features::input_count> {
  static constexpr std::string_view magic = "YQCM";

  static std::shared_ptr<const CrowdNetwork> embedded();
  // Throws Error for anything but an undamaged network of this version.
  static std::shared_ptr<const CrowdNetwork> parse(std::string_view bytes);
  static std::shared_ptr<const CrowdNetwork> load(const std::string& file);
  std::string to_bytes() const { return written(magic); }

  // Both need a position for which crowd_features::describe() holds.
  void refresh(Accumulator& accumulator, const Position& position, Army viewer) const;
  // For the `position` that `path` has made of the accumulator's, in which `first` was to move. Also fills `hidden`.
  float moves_to_go(const Accumulator& accumulator, Army first, std::span<const Move> path, const Position& position,
                    const Rules& rules, Army viewer, Hidden& hidden) const;
};

}  // namespace yueqi::checkers
