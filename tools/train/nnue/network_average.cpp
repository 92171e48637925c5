#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/base/error.h"
#include "tools/train/nnue/float_network.h"

namespace yueqi::training {
namespace {

// In networks that started apart, a unit of one has nothing to do with the same unit of the other.
bool share_their_units(const FloatNetwork& first, const FloatNetwork& second) {
  const auto dot = [](const FloatNetwork& left, const FloatNetwork& right) {
    const auto weights = left.parameters().first(left.layout().hidden_biases);
    return std::inner_product(weights.begin(), weights.end(), right.parameters().begin(), 0.0);
  };
  constexpr double least_cosine = 0.5;
  return dot(first, second) >= least_cosine * std::sqrt(dot(first, first) * dot(second, second));
}

}  // namespace

xiangqi::Network average_networks(std::span<const std::string> files) {
  if (files.empty()) fail("there is no network to average");
  const FloatNetwork first(*load_trainable_network(files[0]));
  FloatNetwork mean = first;
  // The first counts a little more. Otherwise many means would lie halfway between two whole numbers, and rounding all
  // of those away from zero would inflate the scores.
  float count = 1.01F;
  for (const std::string& file : files.subspan(1)) {
    const FloatNetwork next(*load_trainable_network(file));
    if (next.shape() != first.shape()) fail("{} has another shape than {}", file, files[0]);
    if (!share_their_units(first, next))
      fail("{} is too unlike {}: average only networks that were trained on from the same one", file, files[0]);
    const float share = 1 / ++count;
    std::ranges::transform(mean.parameters(), next.parameters(), mean.parameters().begin(),
                           [&](float so_far, float weight) { return std::lerp(so_far, weight, share); });
  }
  return mean.quantised();
}

}  // namespace yueqi::training
