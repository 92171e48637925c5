// The file: "YQNN", u32 version, u16 width, u8 buckets, u8 mirrors_by_king, from version 3 a u16 threat_width, the
// arrays in the order of struct Network without their padding zeros, and a u64 checksum of all that. Little-endian. A
// network that guides the search has version 4, another layered one 3, a flat one with threat features 2, and any
// other 1.
#include "engine/xiangqi/nnue/network.h"

#include <algorithm>

#include "engine/base/bytes.h"
#include "engine/base/files.h"
#include "engine/xiangqi/nnue/flat_kernels.h"
#include "engine/xiangqi/nnue/move_features.h"

namespace yueqi::embedded {
std::string_view network();
}

namespace yueqi::xiangqi {
namespace {

constexpr std::string_view magic = "YQNN";
constexpr std::uint32_t layered_version = 3;
constexpr std::uint32_t guiding_version = 4;

template <typename AnyNetwork, typename Visitor>
void visit_arrays(AnyNetwork& network, const Visitor& visit) {
  visit(std::span(network.feature_weights).first(feature_count * network.shape.width));
  visit(std::span(network.hidden_biases));
  visit(std::span(network.output_weights));
  visit(std::span(network.output_biases));
  visit(std::span(network.linear_weights).first(feature_count));
  visit(std::span(network.flat_threat_weights));
  visit(std::span(network.threat_weights).first(2 * threat_count * network.shape.threat_width));
  visit(std::span(network.second_weights));
  visit(std::span(network.third_weights));
  visit(std::span(network.second_biases));
  visit(std::span(network.third_biases));
  visit(std::span(network.doubt_weights));
  visit(std::span(network.doubt_biases));
  visit(std::span(network.move_weights));
}

template <typename Values>
void check_sizes(const Values& values, std::int64_t largest, std::string_view what) {
  if (std::ranges::any_of(values, [&](std::int64_t value) { return std::abs(value) > largest; })) {
    fail("{} is out of range", what);
  }
}

// Inference adds in 32 bits, and a flat network multiplies a unit by its weight in 16.
void check_ranges(const Network& network) {
  const bool layered = network.shape.is_layered();
  check_sizes(network.output_weights, layered ? 4 * Network::last_scale : 128, "an output weight");
  check_sizes(network.output_biases, 1 << 20, "a linear weight");
  check_sizes(network.linear_weights, 1 << 20, "a linear weight");
  check_sizes(network.second_biases, 1 << 20, "a bias");
  check_sizes(network.third_biases, 1 << 20, "a bias");
  check_sizes(network.doubt_weights, 4 * Network::last_scale, "an output weight");
  check_sizes(network.doubt_biases, 1 << 20, "a bias");
  const int per_bucket = network.shape.output_inputs();
  for (int bucket = 0; bucket < network.shape.buckets && !layered; ++bucket) {
    std::int64_t positive = 0;
    std::int64_t negative = 0;
    for (const int weight : std::span(network.output_weights).subspan(bucket * per_bucket, per_bucket)) {
      (weight > 0 ? positive : negative) += std::abs(weight);
    }
    if (std::max(positive, negative) * Network::hidden_scale * Network::hidden_scale > INT32_MAX) {
      fail("the output weights could overflow");
    }
  }
}

}  // namespace

void NetworkShape::validate() const {
  if (threat_width == 0) {
    if (!find_flat_kernels(width, Instructions::portable))
      fail("the width {} is not 64, 128, 192, 256, 384 or 512", width);
    if (guides) fail("only a network with a threat width can guide the search");
  } else {
    if (width < 128 || width > widest || width % 128 != 0)
      fail("the width {} is no multiple of 128 up to {}", width, widest);
    if (threat_width < 0 || threat_width > width || threat_width % 128 != 0) {
      fail("the threat width {} is no multiple of 128 up to the width", threat_width);
    }
    if (!sees_threats) fail("a network with a threat width needs its threat features");
  }
  if (buckets < 1 || buckets > most_buckets) fail("the bucket count {} is not 1 to {}", buckets, most_buckets);
}

Network::Network(const NetworkShape& its_shape) : shape(its_shape) {
  shape.validate();
  const int rows = feature_count + shape.is_layered();
  feature_weights.resize(rows * shape.width);
  hidden_biases.resize(shape.width);
  output_weights.resize(shape.buckets * shape.output_inputs());
  output_biases.resize(shape.buckets);
  linear_weights.resize(rows);
  if (!shape.is_layered()) {
    flat_threat_weights.resize(shape.threat_features() * 2 * flat_threat_width);
    return;
  }
  threat_weights.resize((threat_count + 1) * 2 * shape.threat_width);
  second_weights.resize(shape.buckets * shape.width * second_width);
  third_weights.resize(shape.buckets * 2 * second_width * third_width);
  second_biases.resize(shape.buckets * second_width);
  third_biases.resize(shape.buckets * third_width);
  if (!shape.guides) return;
  doubt_weights.resize(output_weights.size());
  doubt_biases.resize(shape.buckets);
  move_weights.resize(MoveFeatures::weight_count);
}

std::string to_bytes(const Network& network) {
  check_ranges(network);
  const NetworkShape& shape = network.shape;
  std::string bytes(magic);
  append_number<std::uint32_t>(bytes, shape.is_layered() ? layered_version + shape.guides : 1 + shape.sees_threats);
  append_number<std::uint16_t>(bytes, shape.width);
  append_number<std::uint8_t>(bytes, shape.buckets);
  append_number<std::uint8_t>(bytes, shape.mirrors_by_king);
  if (shape.is_layered()) append_number<std::uint16_t>(bytes, shape.threat_width);
  visit_arrays(network, [&](auto values) { append_numbers(bytes, values); });
  append_number(bytes, checksum(bytes));
  return bytes;
}

Network parse_network(std::string_view bytes) {
  ByteReader reader(bytes);
  const std::uint32_t version = reader.expect_header(magic, guiding_version, "xiangqi network");
  NetworkShape shape{reader.number<std::uint16_t>(), reader.number<std::uint8_t>(), reader.number<std::uint8_t>() != 0,
                     version > 1};
  if (version >= layered_version) {
    shape.guides = version == guiding_version;
    shape.threat_width = reader.number<std::uint16_t>();
    if (!shape.is_layered()) fail("the threat width is 0");
  }
  Network network(shape);
  visit_arrays(network, [&](auto values) { reader.numbers(values); });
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
