// The gradient of one thread's share of a batch.
//
// Adding each sample's slopes to the rows of all its features would read and write far more memory than fits a cache.
// So the slopes are kept, at 16 bits, with a list for each feature of the samples that have it, and a row's gradient is
// summed in registers only when the optimiser comes to that row.
#pragma once

#include <span>
#include <vector>

#include "tools/train/xiangqi/float_network.h"
#include "tools/train/xiangqi/sample.h"

namespace yueqi::training {

class Backpropagation {
 public:
  // `rounded` holds the first layer's weights as the engine has them, laid out as the parameters are.
  Backpropagation(const FloatNetwork& network, const std::int16_t* rounded);

  // The network's logit for each sample.
  std::vector<float> logits(std::span<const Sample> samples);
  // Forgets the last batch, and returns the sum of the squared errors. Every other sample is mirrored left to right.
  double learn(std::span<const Sample> samples);

  // Laid out as the parameters are, but filled in only from hidden_biases to dense_end.
  std::span<const float> dense_gradient() const { return dense_gradient_; }
  // These add one row's gradient to `sums`, which has room for a multiple of 32, and tell whether any sample had one.
  bool add_feature_gradient(int feature, float* sums) const;
  bool add_threat_gradient(int row, float* sums) const;

 private:
  // One sample's active features. The mover's perspective comes first.
  struct Inputs {
    std::array<std::array<std::uint16_t, 32>, 2> features;
    std::array<std::uint16_t, 2 * xiangqi::ThreatSlots::per_side> threat_rows;  // for the mover's perspective
    int pieces;
    int threats;
    int bucket;
    float target;
  };

  void find_inputs(const Sample& sample, bool mirror, Inputs& inputs) const;
  // Gives the clipped accumulators, and returns the linear term with the output's bias.
  float first_layer(const Inputs& inputs, float* units) const;
  template <typename Output>
  double learn_with();
  void keep_slopes(std::size_t sample, const Inputs& inputs, float slope, const float* slopes);
  void list_users();
  bool add_slopes(int list, std::uint32_t flip, int units, float* sums) const;

  const FloatNetwork& network_;
  const std::int16_t* rounded_;
  xiangqi::ThreatFinder find_threats_;
  AlignedVector<float> dense_gradient_;
  HugeVector<Inputs> inputs_;
  // By 2 * sample + perspective. Each word has the upper halves of two floats, 16 units apart.
  HugeVector<std::uint32_t> slopes_;
  // For each piece-square feature and then each threat feature, where its list starts in users_.
  std::vector<std::uint32_t> list_starts_;
  HugeVector<std::uint32_t> users_;  // 2 * sample + perspective; for a threat feature, that of its own side
};

}  // namespace yueqi::training
