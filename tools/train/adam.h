#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>
#include <span>
#include <utility>

#include "engine/simd/huge_vector.h"

namespace yueqi::training {

// The Adam optimiser's state for one array of parameters.
struct Adam {
  explicit Adam(std::size_t size) : mean(size), variance(size) {}

  // Moves the parameters against the gradient, and zeroes the gradient.
  void step(std::span<float> parameters, std::span<float> gradient, float rate) {
    move(parameters, 0, gradient, begin_step(rate));
  }

  // The same in parts: this gives the rate for the calls of move() that make up one step.
  float begin_step(float rate) {
    const auto age = static_cast<float>(++steps);
    return rate * (std::sqrt(1 - std::pow(variance_decay, age)) / (1 - std::pow(mean_decay, age)));
  }

  // `gradient` is that of the parameters from `first` on. Gradients much smaller than `floor` move them little.
  void move(std::span<float> parameters, std::size_t first, std::span<float> gradient, float rate,
            float floor = least_floor) {
    float* __restrict values = parameters.data() + first;
    float* __restrict means = mean.data() + first;
    float* __restrict variances = variance.data() + first;
    for (std::size_t at = 0; at < gradient.size(); ++at) {
      const float derivative = std::exchange(gradient[at], 0);
      // The tiny terms keep the averages of unused parameters from sinking into slow denormal numbers.
      means[at] = mean_decay * means[at] + (1 - mean_decay) * derivative + 1e-25F;
      variances[at] = variance_decay * variances[at] + (1 - variance_decay) * derivative * derivative + 1e-25F;
      values[at] -= rate * means[at] / (std::sqrt(variances[at]) + floor);
    }
  }

  static constexpr float least_floor = 1e-6F;
  static constexpr float mean_decay = 0.9F;
  static constexpr float variance_decay = 0.999F;

  HugeVector<float> mean;
  HugeVector<float> variance;
  std::uint64_t steps = 0;
};

// Falls from `peak` to a hundredth of it as `progress` goes from 0 to 1.
inline float cosine_rate(double peak, double progress) {
  return static_cast<float>(peak * (0.01 + 0.495 * (1 + std::cos(std::numbers::pi * progress))));
}

}  // namespace yueqi::training
