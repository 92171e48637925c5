// What a position is worth between deep searches beyond its worth between shallow ones, as a linear model.
//
// Cheap games teach tactics well, but their players cannot carry an attack through, so they undervalue activity and the
// king's safety. Deep games are too few to train on, but enough for a model this small, which then mends cheap labels.
#pragma once

#include <array>
#include <vector>

#include "engine/xiangqi/nnue/features.h"
#include "engine/xiangqi/nnue/threat_features.h"
#include "tools/train/xiangqi/sample.h"

namespace yueqi::training {

// Each threat feature and placement counts for its side: by itself, and in proportion to both sides' major pieces,
// rooks and guards. All of it fades with the last six major pieces, since tables and results label endings well.
class ShiftInputs {
 public:
  static constexpr int contexts = 8;  // the last is unused
  static constexpr int weight_count = contexts * (xiangqi::threat_count + xiangqi::feature_count);

  explicit ShiftInputs(const xiangqi::Position& position);

  // In logits, for Red.
  float weighed(const std::vector<float>& weights) const;
  void add_to(std::vector<float>& sums, float factor) const;
  ShiftInputs squared() const;

 private:
  struct OfSide {
    std::array<float, contexts> sizes;
    std::array<std::uint16_t, xiangqi::ThreatSlots::per_side + 16> features;
    int count;
  };

  std::array<OfSide, 2> sides_{};
};

struct LabelShift {
  std::vector<float> weights;     // none for no shift
  std::uint64_t fingerprint = 0;  // of what they were fitted to

  void apply(Sample& sample) const;
};

}  // namespace yueqi::training
