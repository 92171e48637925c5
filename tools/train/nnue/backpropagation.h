// The gradient of one thread's share of a batch.
//
// A delta is the gradient with respect to a unit's sum.
//
// Adding each sample's deltas to the rows of all its features would read and write far more memory than fits a cache.
// So the deltas are kept, at 16 bits, with a list for each feature of the samples that have it, and a row's gradient is
// summed in registers only when the optimiser comes to that row.
//
// Samples come in runs that mostly follow a game, and so differ in few features. Going forwards, each accumulator is
// made from the last. Going backwards, a feature gains the deltas of the rest of its run where it appears, and loses
// them again where it goes.
#pragma once

#include <span>
#include <vector>

#include "tools/train/nnue/float_network.h"
#include "tools/train/nnue/input_changes.h"
#include "tools/train/nnue/loss.h"

namespace yueqi::training {

class Backpropagation {
 public:
  static constexpr int run_length = 8;

  // `rounded` holds the first layer's weights as the engine has them, laid out as the parameters are.
  Backpropagation(const FloatNetwork& network, const std::int16_t* rounded, Objective objective = {});

  // The network's logit for each sample.
  std::vector<float> logits(std::span<const Sample> samples);
  // Forgets the last batch, and returns the sum of the squared errors. Every other run is mirrored left to right.
  double learn(std::span<const Sample> samples);

  // Laid out as the parameters are, but filled in only from hidden_biases to dense_end.
  std::span<const float> dense_gradient() const { return dense_gradient_; }
  // These add one row's gradient to `sums`, and tell whether any sample had one.
  bool add_feature_gradient(int feature, float* sums) const;
  bool add_threat_gradient(int row, float* sums) const;

 private:
  // The first layer's sums for the sample in hand.
  struct Sums {
    alignas(64) std::array<std::array<std::int16_t, xiangqi::NetworkShape::widest>, 2> units;  // by perspective
    float linear;                                                                              // for Red
  };

  // Gives the clipped accumulators, the mover's first, and returns the linear term with the output's bias.
  template <int lanes>
  [[gnu::always_inline]] inline float first_layer(const InputChanges& changes, xiangqi::Side mover, Sums& sums,
                                                  float* units) const;
  template <int lanes>
  [[gnu::always_inline]] inline double learn_with(std::span<const Sample> samples);
  template <int lanes>
  [[gnu::always_inline]] inline void keep_deltas(std::size_t sample, const InputChanges& changes, float linear_delta,
                                                 const float* deltas);
  void list_users();
  bool add_deltas(int list, std::uint32_t flip, int units, float* sums) const;

  const FloatNetwork& network_;
  const std::int16_t* rounded_;
  Objective objective_;
  AlignedVector<float> dense_gradient_;
  // By 2 * sample + perspective, the deltas from there to the end of the run. Each word has the upper halves of two
  // floats, a vector's length apart.
  HugeVector<std::uint32_t> deltas_;
  // A user is 4 * sample + 2 * perspective, and 1 more where the feature goes. A threat feature's perspective is that
  // of its own side.
  struct Use {
    std::uint32_t list;
    std::uint32_t user;
  };
  HugeVector<Use> uses_;
  std::size_t use_count_ = 0;
  // For each piece-square feature and then each threat feature, where its list starts in users_.
  std::vector<std::uint32_t> list_starts_;
  HugeVector<std::uint32_t> users_;
};

}  // namespace yueqi::training
