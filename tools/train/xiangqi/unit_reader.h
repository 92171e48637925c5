// Reads what a network's first layer makes of a position. Its units have learned patterns from far more games than a
// shift is fitted to, so the shift need only find which of them strong players make more of.
#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "engine/xiangqi/nnue/nnue.h"

namespace yueqi::training {

// The first of a layered network's products of units, each measured from its mean. All are 0 for a flat network.
struct UnitReadings {
  static constexpr int count = 128;
  static constexpr float per_deviation = 16;

  std::array<std::array<std::int8_t, count>, 2> by_side{};
  std::int8_t doubt = xiangqi::Assessment::plain_doubt;
};

// What is usual for each product. Those that are seldom active tell as much as the others.
struct UnitNorms {
  std::array<float, UnitReadings::count> means{};
  std::array<float, UnitReadings::count> gains{};
};

class UnitReader {
 public:
  explicit UnitReader(std::shared_ptr<const xiangqi::Network> network);

  // Returns its score in logits for Red.
  float turn_to(const xiangqi::Position& position);
  // Of the position last turned to.
  UnitReadings readings(const UnitNorms& norms) const;

  // Adds the position last turned to to those from which norms() are taken.
  void note();
  UnitNorms norms() const;

 private:
  xiangqi::Nnue nnue_;
  int doubt_ = 0;
  std::array<std::array<float, UnitReadings::count>, 2> products_{};  // by side, from 0 to 1
  std::array<double, UnitReadings::count> sums_{};
  std::array<double, UnitReadings::count> squares_{};
  double noted_ = 0;
};

}  // namespace yueqi::training
