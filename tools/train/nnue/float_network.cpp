#include "tools/train/nnue/float_network.h"

#include <algorithm>
#include <cmath>

#include "engine/xiangqi/classic/classic_weights.h"
#include "engine/xiangqi/nnue/move_features.h"

namespace yueqi::training {

using xiangqi::MoveFeatures;
using xiangqi::Network;
using xiangqi::NetworkShape;

FloatNetwork::Layout::Layout(const NetworkShape& shape) {
  shape.validate();
  const auto aligned = [](int offset) { return (offset + 15) / 16 * 16; };
  hidden_biases = xiangqi::feature_count * shape.width;
  output_weights = hidden_biases + shape.width;
  output_biases = output_weights + shape.buckets * Network::last_width;
  linear_weights = output_biases + shape.buckets;
  second_weights = aligned(linear_weights + xiangqi::feature_count);
  second_biases = second_weights + shape.buckets * shape.width * Network::second_width;
  third_weights = second_biases + shape.buckets * Network::second_width;
  third_biases = third_weights + shape.buckets * 2 * Network::second_width * Network::third_width;
  error_weights = third_biases + shape.buckets * Network::third_width;
  error_biases = error_weights + shape.buckets * Network::last_width;
  policy_weights = aligned(error_biases + shape.buckets);
  threat_weights = dense_end = aligned(policy_weights + MoveFeatures::weight_count);
  size = threat_weights + xiangqi::threat_count * 2 * shape.threat_width;
}

FloatNetwork::FloatNetwork(const NetworkShape& shape, Random& random) : FloatNetwork(Network(shape)) {
  const auto noise = [&](double size) { return static_cast<float>((2 * random.fraction() - 1) * size); };
  const auto fill_buckets_alike = [&](int first, int count, double size) {
    for (int at = 0; at < count; ++at) {
      const float weight = noise(size);
      for (int bucket = 0; bucket < shape.buckets; ++bucket) parameters_[first + bucket * count + at] = weight;
    }
  };
  for (int at = 0; at < layout_.hidden_biases; ++at) parameters_[at] = noise(0.04);
  std::fill_n(&parameters_[layout_.hidden_biases], shape.width, 0.3F);
  fill_buckets_alike(layout_.output_weights, Network::last_width, 0.25);
  fill_buckets_alike(layout_.second_weights, shape.width * Network::second_width, 2 / std::sqrt(shape.width));
  fill_buckets_alike(layout_.third_weights, 2 * Network::second_width * Network::third_width, 0.3);
  std::fill(&parameters_[layout_.second_biases], &parameters_[layout_.third_weights], 0.25F);
  std::fill(&parameters_[layout_.third_biases], &parameters_[layout_.error_weights], 0.2F);
  using namespace xiangqi;
  for (int kind = 0; kind < kind_count; ++kind) {
    const Piece piece = make_piece(Side::red, static_cast<Kind>(kind));
    const float value = static_cast<float>(classic_weights[term::material[kind]].ending) / Network::score_per_logit;
    for (int point = 0; point < point_count; ++point) {
      if (!may_stand_on(Side::red, kind_of(piece), square_at(point))) continue;
      parameters_[layout_.linear_weights + placement_of(piece, square_at(point))] = value;
    }
  }
}

// Calls visit(a number of the network, its parameter's offset, what 1.0 is in it).
template <typename AnyNetwork, typename Visitor>
void FloatNetwork::pair_numbers(AnyNetwork& network, const Visitor& visit) const {
  const auto in_order = [&](auto& values, int first, int end, float scale) {
    for (int at = first; at < end; ++at) visit(values[at - first], at, scale);
  };
  const auto in_fours = [&](auto& values, int first, int inputs, int outputs, float scale) {
    for (int at = 0; at < std::ssize(values); ++at) {
      const int bucket = at / (inputs * outputs);
      const int input = at / (4 * outputs) * 4 % inputs + at % 4;
      visit(values[at], first + (bucket * inputs + input % 2 * inputs / 2 + input / 2) * outputs + at / 4 % outputs,
            scale);
    }
  };
  constexpr float logit_scale = Network::score_per_logit * Network::linear_scale;
  const Layout& at = layout_;
  in_order(network.feature_weights, 0, at.hidden_biases, Network::hidden_scale);
  in_order(network.hidden_biases, at.hidden_biases, at.output_weights, Network::hidden_scale);
  in_order(network.output_weights, at.output_weights, at.output_biases, Network::last_scale);
  in_order(network.output_biases, at.output_biases, at.linear_weights, logit_scale);
  in_order(network.linear_weights, at.linear_weights, at.linear_weights + xiangqi::feature_count, logit_scale);
  in_order(network.threat_weights, at.threat_weights, at.size, Network::hidden_scale);
  in_fours(network.second_weights, at.second_weights, shape_.width, Network::second_width, Network::second_scale);
  in_fours(network.third_weights, at.third_weights, 2 * Network::second_width, Network::third_width,
           Network::third_scale);
  in_order(network.second_biases, at.second_biases, at.third_weights, Network::byte_scale * Network::second_scale);
  in_order(network.third_biases, at.third_biases, at.error_weights, Network::byte_scale * Network::third_scale);
  in_order(network.error_weights, at.error_weights, at.error_biases, Network::last_scale);
  in_order(network.error_biases, at.error_biases, at.error_biases + shape_.buckets, Network::last_scale);
  for (int weight = 0; weight < MoveFeatures::weight_count; ++weight) {
    const int input = weight < MoveFeatures::first_step ? weight % MoveFeatures::inputs : 0;
    visit(network.policy_weights[weight],
          at.policy_weights + weight - input + input % 2 * MoveFeatures::inputs / 2 + input / 2,
          policy_gain * Network::policy_scale);
  }
}

FloatNetwork::FloatNetwork(const Network& network) : shape_(network.shape), layout_(shape_), parameters_(layout_.size) {
  pair_numbers(network, [&](auto value, int at, float scale) { parameters_[at] = static_cast<float>(value) / scale; });
}

Network FloatNetwork::quantised() const {
  Network network(shape_);
  pair_numbers(network, [&](auto& value, int at, float scale) { value = std::lround(parameters_[at] * scale); });
  return network;
}

// Calls visit(weights, what 1.0 is in the network, the largest size that it holds).
template <typename Visitor>
void FloatNetwork::visit_later_weights(const Visitor& visit) {
  const auto between = [&](int first, int end) { return parameters().subspan(first, end - first); };
  visit(between(layout_.output_weights, layout_.output_biases), Network::last_scale, 4.0F);
  visit(between(layout_.second_weights, layout_.second_biases), Network::second_scale, 127.0F / Network::second_scale);
  visit(between(layout_.third_weights, layout_.third_biases), Network::third_scale, 127.0F / Network::third_scale);
  constexpr float policy_scale = policy_gain * Network::policy_scale;
  visit(between(layout_.error_weights, layout_.error_biases), Network::last_scale, 4.0F);
  visit(between(layout_.policy_weights, layout_.dense_end), policy_scale, 127 / policy_scale);
}

void FloatNetwork::decay_and_clip_later_layers(float share) {
  visit_later_weights([&](std::span<float> weights, float /*scale*/, float largest) {
    for (float& weight : weights) weight = std::min(std::max(weight * (1 - share), -largest), largest);
  });
}

void FloatNetwork::round_later_layers() {
  visit_later_weights([](std::span<float> weights, float scale, float /*largest*/) {
    for (float& weight : weights)
      weight = static_cast<float>(static_cast<int>(weight * scale + std::copysign(0.5F, weight))) / scale;
  });
}

std::shared_ptr<const Network> load_trainable_network(const std::string& file) {
  auto network = xiangqi::load_network(file);
  if (network->flat) fail("{} is a flat network, of format 1 or 2, which can play but no longer learn", file);
  return network;
}

}  // namespace yueqi::training
