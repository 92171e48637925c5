#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>
#include <span>
#include <vector>

namespace yueqi::training {

// The Adam optimiser's state for one array of parameters.
struct Adam {
  explicit Adam(std::size_t size) : mean(size), variance(size) {}

  // Moves the parameters against the gradient, and zeroes the gradient.
  void step(std::span<float> parameters, std::span<float> gradient, float rate) {
    constexpr float mean_decay = 0.9F;
    constexpr float variance_decay = 0.999F;
    const auto age = static_cast<float>(++steps);
    rate *= std::sqrt(1 - std::pow(variance_decay, age)) / (1 - std::pow(mean_decay, age));
    for (std::size_t at = 0; at < parameters.size(); ++at) {
      // The tiny terms keep the averages of unused parameters from sinking into slow denormal numbers.
      mean[at] = mean_decay * mean[at] + (1 - mean_decay) * gradient[at] + 1e-25F;
      variance[at] = variance_decay * variance[at] + (1 - variance_decay) * gradient[at] * gradient[at] + 1e-25F;
      parameters[at] -= rate * mean[at] / (std::sqrt(variance[at]) + 1e-6F);
      gradient[at] = 0;
    }
  }

  std::vector<float> mean;
  std::vector<float> variance;
  std::uint64_t steps = 0;
};

// Falls from `peak` to a hundredth of it as `progress` goes from 0 to 1.
inline float cosine_rate(double peak, double progress) {
  return static_cast<float>(peak * (0.01 + 0.495 * (1 + std::cos(std::numbers::pi * progress))));
}

}  // namespace yueqi::training
