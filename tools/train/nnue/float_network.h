#pragma once

#include <span>

#include "engine/base/random.h"
#include "engine/xiangqi/nnue/network.h"

namespace yueqi::training {

// The engine's network in floating point, with its output in logits.
class FloatNetwork {
 public:
  // A move's logit is so many times what its weights add up to. They need a wider range than the others, and so take
  // longer steps.
  static constexpr float policy_gain = 4;

  // Where each array starts among the parameters, after the feature weights. Checkpoints depend on this order. The
  // second and third layers are [bucket][input][output], with all of the mover's or the clipped inputs first.
  struct Layout {
    explicit Layout(const xiangqi::NetworkShape& shape);

    int hidden_biases, output_weights, output_biases, linear_weights;
    int second_weights, second_biases, third_weights, third_biases;
    int error_weights, error_biases, policy_weights;  // a move's row has the mover's inputs first too
    int dense_end;  // every sample has a gradient for most of what lies between hidden_biases and here
    int threat_weights, size;
  };

  // Small random weights, and the linear term at the classic material values.
  FloatNetwork(const xiangqi::NetworkShape& shape, Random& random);
  explicit FloatNetwork(const xiangqi::Network& network);

  const xiangqi::NetworkShape& shape() const { return shape_; }
  const Layout& layout() const { return layout_; }
  std::span<float> parameters() { return parameters_; }
  std::span<const float> parameters() const { return parameters_; }

  // Keeps the later layers within what quantisation can hold, and shrinks their weights by that share.
  void decay_and_clip_later_layers(float share);
  // Rounds the later layers' weights as quantised() will. Done late in training, it lets the first make up for that.
  void round_later_layers();
  xiangqi::Network quantised() const;

 private:
  template <typename AnyNetwork, typename Visitor>
  void pair_numbers(AnyNetwork& network, const Visitor& visit) const;
  template <typename Visitor>
  void visit_later_weights(const Visitor& visit);

  xiangqi::NetworkShape shape_;
  Layout layout_;
  HugeVector<float> parameters_;
};

// Throws Error, also for a flat network.
std::shared_ptr<const xiangqi::Network> load_trainable_network(const std::string& file);

// The mean of the weights, in which the noise of each run of training partly cancels. A file that is named twice counts
// twice. Throws Error unless all have one shape and descend from one network.
xiangqi::Network average_networks(std::span<const std::string> files);

}  // namespace yueqi::training
