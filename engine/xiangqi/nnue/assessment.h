#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace yueqi::xiangqi {

// A position's static score for the side to move, and its predicted error.
struct Assessment {
  // By error class, the points by which a search's score differs on average.
  static constexpr std::array<int, 8> predicted_errors{12, 18, 27, 41, 62, 93, 139, 209};
  static constexpr int neutral_class = 4;  // for an evaluation that predicts no error

  int score;
  int error_class = neutral_class;

  // Both in the 16 bits that the hash table has for them, which cuts off a lead of about four rooks.
  std::int16_t packed() const { return static_cast<std::int16_t>(8 * std::clamp(score, -3900, 3900) + error_class); }
  static Assessment unpacked(int bits) { return {bits >> 3, bits & 7}; }

  bool operator==(const Assessment&) const = default;
};

// A quiet move's policy is the binary logarithm of its chance to be the best of them, in these parts of a bit, and
// counted from a chance of one in 32.
constexpr int policy_per_bit = 64;

}  // namespace yueqi::xiangqi
