// What the linear model behind a LabelShift sees of a position.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/base/aligned_vector.h"
#include "engine/xiangqi/board/position.h"
#include "tools/train/xiangqi/unit_reader.h"

namespace yueqi::training {

using ShiftWeights = AlignedVector<float>;

// A side's features are the network's units, its threats, its placements, and where its attackers stand to each other,
// to the enemy's major pieces and to the enemy's guards. Each counts by itself, and in proportion to the network's
// doubt, to several measures of both armies, and to the side's lead, which tells what makes a lead easy or hard to
// convert. All of it fades with the last six major pieces, since tables and results label endings well.
class ShiftInputs {
 public:
  static const int weight_count;
  // How large that weight's square is expected to be, against a placement's.
  static float usual_square(std::size_t weight);

  // `lead` is the position's score without the shift, in logits for Red.
  ShiftInputs(const xiangqi::Position& position, float lead, const UnitReadings& units = {});

  // In logits, for Red.
  float weighed(const ShiftWeights& weights) const;
  void add_to(ShiftWeights& sums, float factor) const;
  void add_squares_to(ShiftWeights& sums, float factor) const;

 private:
  static constexpr int contexts = 16;  // the last is unused

  template <bool squared>
  void add(ShiftWeights& sums, float factor) const;
  std::span<const std::uint16_t> features_of(int side) const {
    return side == 0 ? std::span(features_).first(reds_) : std::span(features_).subspan(reds_);
  }

  std::array<std::array<float, contexts>, 2> sizes_{};
  UnitReadings units_;
  std::vector<std::uint16_t> features_;
  std::size_t reds_ = 0;  // Red's features come first
};

}  // namespace yueqi::training
