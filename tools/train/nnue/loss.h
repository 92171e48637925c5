#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "engine/xiangqi/nnue/network.h"
#include "tools/train/datagen/shard.h"

namespace yueqi::training {

enum class Loss : std::uint8_t {
  squared,
  // A label far from the network's view mostly follows a blunder that a deeper search would not make, so its pull is
  // capped. Lopsided positions count for more than with the squared error, halfway to cross-entropy.
  robust,
};

struct Objective {
  Loss loss = Loss::robust;
  bool trains_heads = true;  // the policy and the predicted error, beside the score
};

// Turns the network's output into the logit of the expected result.
constexpr float steepness = xiangqi::Network::score_per_logit / result_scale;
inline float expected_from_output(float output) { return sigmoid(steepness * output); }

// With respect to the network's output, which gave `expected`.
inline float loss_gradient(Loss loss, float expected, float target) {
  const float error = expected - target;
  const float spread = expected * (1 - expected);
  if (loss == Loss::squared) return steepness * 2 * error * spread;
  constexpr float usual_error = 0.2F;
  return steepness * error * std::sqrt(spread / (1 + error * error / (usual_error * usual_error)));
}

// With respect to the logarithm of the predicted error. That is the distance between the two as outputs of the network,
// which is taken to have a Laplace distribution. An outlier's pull is capped.
inline float error_gradient(float logarithm, float expected, float target) {
  const auto odds = [](float chance) { return (chance + 0.01F) / (1.01F - chance); };
  constexpr float least_error = 0.02F;
  const float distance = (std::abs(std::log(odds(target) / odds(expected))) + least_error) / steepness;
  return 1 - std::min(distance * std::exp(-logarithm), 5.0F);
}

}  // namespace yueqi::training
