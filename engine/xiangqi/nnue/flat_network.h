// The networks of file formats 1 and 2, whose output weighs the squares of the first layer's clipped units. They can
// still play, though slowly: each position is scored from nothing.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/base/bytes.h"
#include "engine/xiangqi/board/position.h"

namespace yueqi::xiangqi {

class FlatNetwork {
 public:
  static constexpr int output_scale = 64;  // 1.0 in an output weight
  static constexpr int threat_units = 16;  // the units that format 2's threat features reach

  // Reads what lies between the version and the checksum. Throws Error.
  FlatNetwork(ByteReader& reader, std::uint32_t version);

  // For the side to move.
  int evaluate(const Position& position) const;

 private:
  int width_;
  int buckets_;
  bool mirrors_by_king_;
  std::vector<std::int16_t> feature_weights_, hidden_biases_, output_weights_;
  std::vector<std::int32_t> output_biases_, linear_weights_;
  std::vector<std::int16_t> threat_weights_;  // empty in format 1
};

}  // namespace yueqi::xiangqi
