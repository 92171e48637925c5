#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/aligned_vector.h"
#include "engine/simd/huge_vector.h"
#include "engine/xiangqi/nnue/features.h"
#include "engine/xiangqi/nnue/threat_features.h"

namespace yueqi::xiangqi {

class FlatNetwork;

// The defaults are the embedded network's.
struct NetworkShape {
  static constexpr int most_buckets = 8;
  static constexpr int widest = 1024;

  int width = 256;         // of each perspective's accumulator
  int threat_width = 128;  // the units of it that the threat features reach
  int buckets = 4;
  bool mirrors_by_king = true;

  // Throws Error for a shape that the engine cannot run.
  void validate() const;
  bool operator==(const NetworkShape&) const = default;
};

// The NNUE. The layers after the accumulators are chosen by material, and a linear term per piece-square feature is
// added straight to the output.
//
// Each unit of an accumulator's first half is multiplied by its fellow in the second, both clipped. The second layer
// takes those products, the third takes the second's sums both clipped and squared, and the output weighs the third's
// clipped sums and the second's own. The predicted error is a second such output. The policy comes from the first of
// the products.
struct Network {
  static constexpr int hidden_scale = 255;     // 1.0 in an accumulator
  static constexpr int linear_scale = 16;      // one score point in the linear term and the output biases
  static constexpr int score_per_logit = 300;  // the score for 1.0 in the output
  static constexpr std::size_t largest_file = 16 << 20;

  static constexpr int second_width = 16;
  static constexpr int third_width = 32;
  static constexpr int last_width = third_width + second_width;  // the inputs of an output
  static constexpr int byte_scale = 127;                         // 1.0 in an input of the second and third layers
  static constexpr int square_scale = 126;                       // but in the squares
  static constexpr int second_scale = 128;  // 1.0 in the weights of the second layer, the third and the last
  static constexpr int third_scale = 64;
  static constexpr int last_scale = 256;
  static constexpr int largest_skip = 4;  // the output sees the second layer's sums up to this size

  static constexpr int policy_scale = 16;  // 1.0 in a move's weights and biases, which add up to a logit

  // All weights are 0. The policy then favours no move, and the predicted error is the neutral one.
  explicit Network(const NetworkShape& its_shape);
  explicit Network(std::shared_ptr<const FlatNetwork> its_flat) : flat(std::move(its_flat)) {}

  std::shared_ptr<const FlatNetwork> flat;  // only for a file of format 1 or 2, and then all arrays are empty

  NetworkShape shape;
  AlignedVector<std::int16_t> feature_weights;  // [feature][unit], with a last row of zeros
  AlignedVector<std::int16_t> hidden_biases;    // [unit]
  AlignedVector<std::int16_t> output_weights;   // [bucket][input]; the third layer first
  std::vector<std::int32_t> output_biases;      // [bucket]
  std::vector<std::int32_t> linear_weights;     // [feature], and a last zero likewise

  HugeVector<std::int8_t> threat_weights;  // [row][unit], with two last rows of zeros
  // [bucket][input / 4][output][input % 4]. The inputs take turns: mover and other side, or clipped and squared.
  AlignedVector<std::int8_t> second_weights, third_weights;
  AlignedVector<std::int32_t> second_biases, third_biases;  // [bucket][output]

  // These give the natural logarithm of the predicted error in logits.
  AlignedVector<std::int16_t> error_weights;  // [bucket][input], as output_weights
  std::vector<std::int32_t> error_biases;     // [bucket], on the weights' scale
  AlignedVector<std::int8_t> policy_weights;  // see MoveFeatures; a row's inputs take turns too
};

// In the newest format. Throws Error for a flat network.
std::string to_bytes(const Network& network);
// Throws Error for a damaged, truncated or newer file.
Network parse_network(std::string_view bytes);
std::shared_ptr<const Network> load_network(const std::string& file);
std::shared_ptr<const Network> embedded_network();

}  // namespace yueqi::xiangqi
