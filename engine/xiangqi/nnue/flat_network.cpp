#include "engine/xiangqi/nnue/flat_network.h"

#include <algorithm>

#include "engine/xiangqi/nnue/network.h"

namespace yueqi::xiangqi {

FlatNetwork::FlatNetwork(ByteReader& reader, std::uint32_t version)
    : width_(reader.number<std::uint16_t>()),
      buckets_(reader.number<std::uint8_t>()),
      mirrors_by_king_(reader.number<std::uint8_t>() != 0) {
  if (width_ < 64 || width_ > 512 || width_ % 64 != 0) fail("the width {} is no multiple of 64 up to 512", width_);
  NetworkShape{.buckets = buckets_}.validate();
  const auto read = [&](auto& values, int count) {
    values.resize(count);
    reader.numbers(std::span(values));
  };
  read(feature_weights_, feature_count * width_);
  read(hidden_biases_, width_);
  read(output_weights_, buckets_ * 2 * width_);
  read(output_biases_, buckets_);
  read(linear_weights_, feature_count);
  read(threat_weights_, version == 2 ? 2 * flat_threat_count * threat_units : 0);
}

int FlatNetwork::evaluate(const Position& position) const {
  ThreatSlots threats;
  threats.rows.fill(ThreatSlots::empty);
  if (!threat_weights_.empty()) {
    static const ThreatFinder find_threats = threat_finder(best_instructions());
    AttackMaps attacks;
    find_threats(position, attacks, threats);
  }
  const int bucket = bucket_of(position.pieces(), buckets_);
  std::int64_t hidden = 0;
  std::int64_t linear = output_biases_[bucket];
  for (const Side side : both_sides) {
    const bool is_mover = side == position.side_to_move();
    const Perspective perspective = perspective_of(side, position.king(side), mirrors_by_king_);
    std::array<std::int16_t, 512> units{};
    const auto add = [&](const std::int16_t* row, int count) {
      for (int unit = 0; unit < count; ++unit) units[unit] = static_cast<std::int16_t>(units[unit] + row[unit]);
    };
    add(hidden_biases_.data(), width_);
    for (PieceSet left = position.pieces(); left != 0;) {
      const Piece piece = pop_piece(left);
      const int feature = perspective.feature(piece, position.square_of(piece));
      add(&feature_weights_[feature * width_], width_);
      linear += std::int64_t{linear_weights_[feature]} * (is_mover ? 1 : -1);
    }
    for (const int row : threats.rows) {
      if (const auto flat = flat_threat_row(row))
        add(&threat_weights_[(*flat ^ index(side)) * threat_units], threat_units);
    }
    const std::int16_t* weights = &output_weights_[(2 * bucket + !is_mover) * width_];
    for (int unit = 0; unit < width_; ++unit) {
      const int clipped = std::clamp<int>(units[unit], 0, Network::hidden_scale);
      hidden += clipped * clipped * weights[unit];
    }
  }
  constexpr int hidden_unit = Network::hidden_scale * Network::hidden_scale * output_scale;
  const std::int64_t score = hidden * Network::score_per_logit / hidden_unit + linear / Network::linear_scale;
  return static_cast<int>(std::clamp<std::int64_t>(score, INT16_MIN, INT16_MAX));
}

}  // namespace yueqi::xiangqi
