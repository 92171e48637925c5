// The file: "YQNN", u32 version, u16 width, u8 buckets, u8 mirrors_by_king, u16 threat_width, the arrays in the order
// of struct Network without their padding zeros, and a u64 checksum of all that. Little-endian. Version 3 lacks the
// arrays of the predicted error and the policy. Versions 1 and 2 are in flat_network.cpp.
#include "engine/xiangqi/nnue/network.h"

#include <algorithm>

#include "engine/base/bytes.h"
#include "engine/base/files.h"
#include "engine/xiangqi/nnue/flat_network.h"
#include "engine/xiangqi/nnue/move_features.h"

namespace yueqi::embedded {
std::string_view network();
}

namespace yueqi::xiangqi {
namespace {

constexpr std::string_view magic = "YQNN";
constexpr std::uint32_t layered_version = 3;
constexpr std::uint32_t newest_version = 4;

template <typename AnyNetwork, typename Visitor>
void visit_arrays(AnyNetwork& network, std::uint32_t version, const Visitor& visit) {
  visit(std::span(network.feature_weights).first(feature_count * network.shape.width));
  visit(std::span(network.hidden_biases));
  visit(std::span(network.output_weights));
  visit(std::span(network.output_biases));
  visit(std::span(network.linear_weights).first(feature_count));
  visit(std::span(network.threat_weights).first(2 * threat_count * network.shape.threat_width));
  visit(std::span(network.second_weights));
  visit(std::span(network.third_weights));
  visit(std::span(network.second_biases));
  visit(std::span(network.third_biases));
  if (version == layered_version) return;
  visit(std::span(network.error_weights));
  visit(std::span(network.error_biases));
  visit(std::span(network.policy_weights));
}

template <typename Values>
void check_sizes(const Values& values, std::int64_t largest, std::string_view what) {
  if (std::ranges::any_of(values, [&](std::int64_t value) { return std::abs(value) > largest; })) {
    fail("{} is out of range", what);
  }
}

// Inference adds in 32 bits.
void check_ranges(const Network& network) {
  check_sizes(network.output_weights, 4 * Network::last_scale, "an output weight");
  check_sizes(network.output_biases, 1 << 20, "a linear weight");
  check_sizes(network.linear_weights, 1 << 20, "a linear weight");
  check_sizes(network.second_biases, 1 << 20, "a bias");
  check_sizes(network.third_biases, 1 << 20, "a bias");
  check_sizes(network.error_weights, 4 * Network::last_scale, "an output weight");
  check_sizes(network.error_biases, 1 << 20, "a bias");
}

}  // namespace

void NetworkShape::validate() const {
  if (width < 128 || width > widest || width % 128 != 0)
    fail("the width {} is no multiple of 128 up to {}", width, widest);
  if (threat_width < 128 || threat_width > width || threat_width % 128 != 0) {
    fail("the threat width {} is no multiple of 128 up to the width", threat_width);
  }
  if (buckets < 1 || buckets > most_buckets) fail("the bucket count {} is not 1 to {}", buckets, most_buckets);
}

Network::Network(const NetworkShape& its_shape) : shape(its_shape) {
  constexpr int neutral_error = -3 * last_scale / 2;
  shape.validate();
  feature_weights.resize((feature_count + 1) * shape.width);
  hidden_biases.resize(shape.width);
  output_weights.resize(shape.buckets * last_width);
  output_biases.resize(shape.buckets);
  linear_weights.resize(feature_count + 1);
  threat_weights.resize((threat_count + 1) * 2 * shape.threat_width);
  second_weights.resize(shape.buckets * shape.width * second_width);
  third_weights.resize(shape.buckets * 2 * second_width * third_width);
  second_biases.resize(shape.buckets * second_width);
  third_biases.resize(shape.buckets * third_width);
  error_weights.resize(output_weights.size());
  error_biases.resize(shape.buckets, neutral_error);
  policy_weights.resize(MoveFeatures::weight_count);
}

std::string to_bytes(const Network& network) {
  if (network.flat) fail("a network of format 1 or 2 can only play");
  check_ranges(network);
  std::string bytes(magic);
  append_number(bytes, newest_version);
  append_number<std::uint16_t>(bytes, network.shape.width);
  append_number<std::uint8_t>(bytes, network.shape.buckets);
  append_number<std::uint8_t>(bytes, network.shape.mirrors_by_king);
  append_number<std::uint16_t>(bytes, network.shape.threat_width);
  visit_arrays(network, newest_version, [&](auto values) { append_numbers(bytes, values); });
  append_number(bytes, checksum(bytes));
  return bytes;
}

Network parse_network(std::string_view bytes) {
  ByteReader reader(bytes);
  const std::uint32_t version = reader.expect_header(magic, newest_version, "xiangqi network");
  if (version < layered_version) {
    Network network(std::make_shared<const FlatNetwork>(reader, version));
    reader.expect_checksum();
    return network;
  }
  NetworkShape shape;
  shape.width = reader.number<std::uint16_t>();
  shape.buckets = reader.number<std::uint8_t>();
  shape.mirrors_by_king = reader.number<std::uint8_t>() != 0;
  shape.threat_width = reader.number<std::uint16_t>();
  Network network(shape);
  visit_arrays(network, version, [&](auto values) { reader.numbers(values); });
  reader.expect_checksum();
  check_ranges(network);
  return network;
}

std::shared_ptr<const Network> load_network(const std::string& file) {
  return std::make_shared<const Network>(parse_file(to_path(file), Network::largest_file, parse_network));
}

std::shared_ptr<const Network> embedded_network() {
  static const auto network = std::make_shared<const Network>(parse_network(embedded::network()));
  return network;
}

}  // namespace yueqi::xiangqi
