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

// A layered network passes its accumulators through two more hidden layers. A flat one, of format 1 or 2, passes them
// straight to the output.
struct NetworkShape {
  static constexpr int most_buckets = 8;
  static constexpr int widest = 1024;

  int width = 128;  // of each perspective's accumulator
  int buckets = 1;
  bool mirrors_by_king = false;
  bool sees_threats = true;
  int threat_width = 0;  // the units that a layered network's threat features reach; 0 for a flat network
  bool guides = false;   // a layered network may also rate quiet moves, and say how far off its score may be

  bool is_layered() const { return threat_width > 0; }
  int threat_features() const { return is_layered() ? threat_count : sees_threats ? flat_threat_count : 0; }
  int threat_units() const { return is_layered() ? threat_width : flat_threat_width; }
  int output_inputs() const;

  // Throws Error for a shape that the engine cannot run.
  void validate() const;
  bool operator==(const NetworkShape&) const = default;
};

// The NNUE. The layers after the accumulators are chosen by material, and a linear term per piece-square feature is
// added straight to the output.
//
// Flat: the output weighs the squares of both accumulators' clipped units.
// Layered: each unit of an accumulator's first half is multiplied by its fellow in the second, both clipped. The second
// layer takes those products, the third takes the second's sums both clipped and squared, and the output weighs the
// third's clipped sums and the second's own. If it guides the search, the doubt is a second such output, and moves are
// rated from the first of the products.
struct Network {
  static constexpr int hidden_scale = 255;     // 1.0 in an accumulator
  static constexpr int output_scale = 64;      // 1.0 in a flat network's output weight
  static constexpr int linear_scale = 16;      // one score point in the linear term and the output biases
  static constexpr int score_per_logit = 300;  // the expected result is sigmoid(score / score_per_logit)
  static constexpr std::size_t largest_file = 16 << 20;

  static constexpr int second_width = 16;
  static constexpr int third_width = 32;
  static constexpr int byte_scale = 127;    // 1.0 in an input of the second and third layers
  static constexpr int square_scale = 126;  // but in the squares
  static constexpr int second_scale = 128;  // 1.0 in the weights of the second layer, the third and the last
  static constexpr int third_scale = 64;
  static constexpr int last_scale = 256;
  static constexpr int largest_skip = 4;  // the output sees the second layer's sums up to this size

  static constexpr int move_scale = 16;  // 1.0 in a move's weights and biases, which add up to a logit

  explicit Network(const NetworkShape& its_shape);

  NetworkShape shape;
  AlignedVector<std::int16_t> feature_weights;  // [feature][unit]; a layered network has a last row of zeros
  AlignedVector<std::int16_t> hidden_biases;    // [unit]
  AlignedVector<std::int16_t> output_weights;   // [bucket][input]; the mover's accumulator or the third layer first
  std::vector<std::int32_t> output_biases;      // [bucket]
  std::vector<std::int32_t> linear_weights;     // [feature], and a last zero likewise

  AlignedVector<std::int16_t> flat_threat_weights;  // [row][unit]

  HugeVector<std::int8_t> threat_weights;  // [row][unit], with two last rows of zeros
  // [bucket][input / 4][output][input % 4]. The inputs take turns: mover and other side, or clipped and squared.
  AlignedVector<std::int8_t> second_weights, third_weights;
  AlignedVector<std::int32_t> second_biases, third_biases;  // [bucket][output]

  // The doubt is the natural logarithm of the score's usual error in logits.
  AlignedVector<std::int16_t> doubt_weights;  // [bucket][input], as output_weights
  std::vector<std::int32_t> doubt_biases;     // [bucket], on the weights' scale
  AlignedVector<std::int8_t> move_weights;    // see MoveFeatures; a row's inputs take turns too
};

inline int NetworkShape::output_inputs() const {
  return is_layered() ? Network::third_width + Network::second_width : 2 * width;
}

std::string to_bytes(const Network& network);
// Throws Error for a damaged, truncated or newer file.
Network parse_network(std::string_view bytes);
std::shared_ptr<const Network> load_network(const std::string& file);
std::shared_ptr<const Network> embedded_network();

}  // namespace yueqi::xiangqi
