#pragma once

#include <span>

#include "engine/base/aligned_vector.h"
#include "engine/base/random.h"
#include "engine/xiangqi/nnue/network.h"
#include "tools/train/xiangqi/dataset.h"

namespace yueqi::training {

// The engine's network in floating point, with its output in logits, and its gradient.
class FloatNetwork {
 public:
  // Small random weights, and the linear term at the classic material values.
  FloatNetwork(const xiangqi::NetworkShape& shape, Random& random);
  explicit FloatNetwork(const xiangqi::Network& network);

  const xiangqi::NetworkShape& shape() const { return shape_; }
  std::span<float> parameters() { return parameters_; }

  float logit(const Sample& sample) const;
  // Adds the gradient of each sample's squared error to `gradient`, and returns the sum of those errors. Every
  // other sample is mirrored left to right.
  double learn(std::span<const Sample> samples, std::span<float> gradient) const;

  // In proportion to that share, draws each piece's placements together and shrinks the relations and, a little, the
  // other weights. Keeps all within what quantisation can hold.
  void decay_and_clip(float share);
  // Rounds the output weights as quantised() will. Done late in training, it lets the hidden layer make up for that.
  void round_output_weights();
  xiangqi::Network quantised() const;

 private:
  struct Pass;

  explicit FloatNetwork(const xiangqi::NetworkShape& shape);
  template <typename AnyNetwork, typename Visitor>
  void pair_arrays(AnyNetwork& network, const Visitor& visit) const;
  float forward(const Sample& sample, bool mirror, Pass& pass) const;
  void backward(Pass& pass, float slope, float* gradient) const;

  xiangqi::NetworkShape shape_;
  // Where each array starts in parameters_, after the feature weights.
  int hidden_biases_;
  int output_weights_;
  int output_biases_;
  int linear_weights_;
  int relation_weights_;
  AlignedVector<float> parameters_;
};

}  // namespace yueqi::training
