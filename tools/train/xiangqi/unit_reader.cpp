#include "tools/train/xiangqi/unit_reader.h"

#include <algorithm>
#include <cmath>

namespace yueqi::training {

using xiangqi::Network;

UnitReader::UnitReader(std::shared_ptr<const Network> network) : nnue_(std::move(network), 0) {}

float UnitReader::turn_to(const xiangqi::Position& position) {
  nnue_.reset(position);
  const auto [score, doubt] = nnue_.assess(0, position);
  doubt_ = doubt;
  const float logit = static_cast<float>(score) / Network::score_per_logit;
  const auto clipped_unit = [](int sum) {
    return static_cast<float>(std::clamp(sum, 0, Network::hidden_scale)) * (1.0F / Network::hidden_scale);
  };
  for (const xiangqi::Side side : xiangqi::both_sides) {
    const std::span<const std::int16_t> units = nnue_.units(0, side);
    const std::size_t half = units.size() / 2;
    for (std::size_t at = 0; at < std::min<std::size_t>(half, UnitReadings::count); ++at)
      products_[index(side)][at] = clipped_unit(units[at]) * clipped_unit(units[half + at]);
  }
  return position.side_to_move() == xiangqi::Side::red ? logit : -logit;
}

UnitReadings UnitReader::readings(const UnitNorms& norms) const {
  UnitReadings found{.doubt = static_cast<std::int8_t>(doubt_)};
  for (int side = 0; side < 2; ++side) {
    for (int at = 0; at < UnitReadings::count; ++at) {
      const float size = std::clamp((products_[side][at] - norms.means[at]) * norms.gains[at], -127.0F, 127.0F);
      found.by_side[side][at] = static_cast<std::int8_t>(size + std::copysign(0.5F, size));
    }
  }
  return found;
}

void UnitReader::note() {
  for (const auto& products : products_) {
    for (int at = 0; at < UnitReadings::count; ++at) {
      sums_[at] += products[at];
      squares_[at] += products[at] * products[at];
    }
    ++noted_;
  }
}

UnitNorms UnitReader::norms() const {
  // A product that hardly ever moves is not blown up.
  constexpr double least_variance = 3e-4;
  UnitNorms found;
  for (int at = 0; noted_ > 0 && at < UnitReadings::count; ++at) {
    const double mean = sums_[at] / noted_;
    found.means[at] = static_cast<float>(mean);
    found.gains[at] = static_cast<float>(UnitReadings::per_deviation /
                                         std::sqrt(squares_[at] / noted_ - mean * mean + least_variance));
  }
  return found;
}

}  // namespace yueqi::training
