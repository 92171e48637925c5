#pragma once

#include <cstdint>
#include <utility>

namespace yueqi {

// Bits from the system, which nobody can foresee.
std::uint64_t fresh_seed();

// SplitMix64. Unlike the standard distributions, a seed gives the same numbers on every platform.
class Random {
 public:
  constexpr explicit Random(std::uint64_t seed) : state_(seed) {}

  constexpr std::uint64_t next() {
    std::uint64_t mixed = state_ += 0x9E3779B97F4A7C15;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EB;
    return mixed ^ (mixed >> 31);
  }

  // In [0, count), for a count above 0.
  constexpr std::uint64_t below(std::uint64_t count) { return next() % count; }
  // In [0, 1).
  constexpr double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }

  template <typename Range>
  constexpr void shuffle(Range& range) {
    for (std::uint64_t left = range.size(); left > 1; --left) std::swap(range[left - 1], range[below(left)]);
  }

 private:
  std::uint64_t state_;
};

}  // namespace yueqi
