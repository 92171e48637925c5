#include "tools/train/nnue/growth.h"

#include <algorithm>

#include "engine/base/error.h"

namespace yueqi::training {
namespace {

using xiangqi::NetworkShape;

// Each half of an accumulator grows at its end, so that a unit keeps its fellow.
int place_of(int unit, const NetworkShape& before, const NetworkShape& after) {
  return unit < before.width / 2 ? unit : unit + (after.width - before.width) / 2;
}

void check_room(const NetworkShape& before, const NetworkShape& after) {
  if (after.width < before.width) fail("the width cannot shrink from {} to {}", before.width, after.width);
  if (const int needed = place_of(before.threat_width - 1, before, after) + 1; after.threat_width < needed)
    fail("the threat width must be at least {} to keep what it has learned, not {}", needed, after.threat_width);
  if (after.buckets % before.buckets != 0)
    fail("the bucket count can only go from {} to a multiple of that, not to {}", before.buckets, after.buckets);
  if (after.mirrors_by_king != before.mirrors_by_king) fail("mirroring by the king cannot be turned on or off");
}

}  // namespace

NetworkShape ShapeChoice::over(const NetworkShape& base) const {
  const NetworkShape shape{width.value_or(base.width), threat_width.value_or(base.threat_width),
                           buckets.value_or(base.buckets), mirrors_by_king.value_or(base.mirrors_by_king)};
  shape.validate();
  return shape;
}

FloatNetwork grown(const FloatNetwork& old, const NetworkShape& shape, Random& random) {
  using xiangqi::Network;
  using Layout = FloatNetwork::Layout;
  const NetworkShape& before = old.shape();
  check_room(before, shape);
  FloatNetwork network(shape, random);
  const Layout& from = old.layout();
  const Layout& to = network.layout();
  const auto copy = [&](int source, int target, int count) {
    std::copy_n(&old.parameters()[source], count, &network.parameters()[target]);
  };
  // `size` numbers for each of the first `units`.
  const auto copy_units = [&](int source, int target, int units, int size) {
    for (int unit = 0; unit < units; ++unit)
      copy(source + unit * size, target + place_of(unit, before, shape) * size, size);
  };

  for (int feature = 0; feature < xiangqi::feature_count; ++feature)
    copy_units(feature * before.width, feature * shape.width, before.width, 1);
  copy_units(from.hidden_biases, to.hidden_biases, before.width, 1);
  for (int row = 0; row < 2 * xiangqi::threat_count; ++row) {
    copy_units(from.threat_weights + row * before.threat_width, to.threat_weights + row * shape.threat_width,
               before.threat_width, 1);
  }
  copy(from.linear_weights, to.linear_weights, xiangqi::feature_count);
  copy(from.policy_weights, to.policy_weights, from.dense_end - from.policy_weights);

  std::fill(&network.parameters()[to.second_weights], &network.parameters()[to.second_biases], 0.0F);
  for (int bucket = 0; bucket < shape.buckets; ++bucket) {
    const int parent = bucket * before.buckets / shape.buckets;
    // The two perspectives' products lie as the two halves of an accumulator do.
    copy_units(from.second_weights + parent * before.width * Network::second_width,
               to.second_weights + bucket * shape.width * Network::second_width, before.width, Network::second_width);
    const auto copy_bucket = [&](int Layout::*array, int size) {
      copy(from.*array + parent * size, to.*array + bucket * size, size);
    };
    copy_bucket(&Layout::second_biases, Network::second_width);
    copy_bucket(&Layout::third_weights, 2 * Network::second_width * Network::third_width);
    copy_bucket(&Layout::third_biases, Network::third_width);
    copy_bucket(&Layout::output_weights, Network::last_width);
    copy_bucket(&Layout::output_biases, 1);
    copy_bucket(&Layout::error_weights, Network::last_width);
    copy_bucket(&Layout::error_biases, 1);
  }
  return network;
}

}  // namespace yueqi::training
