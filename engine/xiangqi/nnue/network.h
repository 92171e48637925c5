#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "engine/base/aligned_vector.h"
#include "engine/xiangqi/nnue/features.h"
#include "engine/xiangqi/nnue/threat_features.h"

namespace yueqi::xiangqi {

struct NetworkShape {
  static constexpr int most_buckets = 8;

  int width = 128;  // hidden units per view: 64, 128, 192, 256, 384 or 512
  int buckets = 1;
  bool mirrors_by_king = false;
  bool sees_relations = true;

  // Throws Error for a shape that the engine cannot run.
  void validate() const;
  bool operator==(const NetworkShape&) const = default;
};

// Both views pass through one hidden layer of squared clipped ReLUs into an output layer chosen by material. A linear
// term per feature is added straight to the output.
struct Network {
  static constexpr int hidden_scale = 255;     // 1.0 in the hidden layer
  static constexpr int output_scale = 64;      // 1.0 in an output weight
  static constexpr int linear_scale = 16;      // one score point in the linear term and the output biases
  static constexpr int score_per_logit = 300;  // the expected result is sigmoid(score / score_per_logit)
  static constexpr std::size_t largest_file = 4 << 20;

  explicit Network(const NetworkShape& its_shape);

  NetworkShape shape;
  AlignedVector<std::int16_t> feature_weights;   // [feature][unit]
  AlignedVector<std::int16_t> hidden_biases;     // [unit]
  AlignedVector<std::int16_t> output_weights;    // [bucket][mover's view, other view][unit]
  std::vector<std::int32_t> output_biases;       // [bucket]
  std::vector<std::int32_t> linear_weights;      // [feature]
  AlignedVector<std::int16_t> relation_weights;  // [relation][its side's view, other view][unit]; may be empty
};

std::string to_bytes(const Network& network);
// Throws Error for a damaged, truncated or newer file.
Network parse_network(std::string_view bytes);
std::shared_ptr<const Network> load_network(const std::string& file);
std::shared_ptr<const Network> embedded_network();

}  // namespace yueqi::xiangqi
