// The file: "YQNN", u32 version, u16 width, u8 buckets, u8 mirrors_by_king, the arrays in the order of struct Network,
// and a u64 checksum of all that. Little-endian. A network that sees relations has version 2, and any other version 1.
#include "engine/xiangqi/nnue/network.h"

#include <cstdlib>

#include "engine/base/bytes.h"
#include "engine/base/files.h"
#include "engine/xiangqi/nnue/kernels.h"

namespace yueqi::embedded {
std::string_view network();
}

namespace yueqi::xiangqi {
namespace {

constexpr std::string_view magic = "YQNN";
constexpr std::uint32_t with_relations = 2;

template <typename AnyNetwork, typename Visitor>
void visit_arrays(AnyNetwork& network, const Visitor& visit) {
  visit(std::span(network.feature_weights));
  visit(std::span(network.hidden_biases));
  visit(std::span(network.output_weights));
  visit(std::span(network.output_biases));
  visit(std::span(network.linear_weights));
  visit(std::span(network.relation_weights));
}

// Inference adds in 32 bits and multiplies a unit by its weight in 16.
void check_ranges(const Network& network) {
  const int per_bucket = 2 * network.shape.width;
  for (int bucket = 0; bucket < network.shape.buckets; ++bucket) {
    std::int64_t positive = 0;
    std::int64_t negative = 0;
    for (const int weight : std::span(network.output_weights).subspan(bucket * per_bucket, per_bucket)) {
      if (std::abs(weight) > 128) fail("an output weight is out of range");
      (weight > 0 ? positive : negative) += std::abs(weight);
    }
    if (std::max(positive, negative) * Network::hidden_scale * Network::hidden_scale > INT32_MAX) {
      fail("the output weights could overflow");
    }
  }
  for (const auto* values : {&network.output_biases, &network.linear_weights}) {
    for (const std::int64_t value : *values) {
      if (std::abs(value) > 1 << 20) fail("a linear weight is out of range");
    }
  }
}

}  // namespace

void NetworkShape::validate() const {
  if (!find_kernels(width, Instructions::portable)) fail("the width {} is not 64, 128, 192, 256, 384 or 512", width);
  if (buckets < 1 || buckets > most_buckets) fail("the bucket count {} is not 1 to {}", buckets, most_buckets);
}

Network::Network(const NetworkShape& its_shape) : shape(its_shape) {
  shape.validate();
  feature_weights.resize(feature_count * shape.width);
  hidden_biases.resize(shape.width);
  output_weights.resize(shape.buckets * 2 * shape.width);
  output_biases.resize(shape.buckets);
  linear_weights.resize(feature_count);
  if (shape.sees_relations) relation_weights.resize(relation_count * 2 * relation_width);
}

std::string to_bytes(const Network& network) {
  check_ranges(network);
  std::string bytes(magic);
  append_number<std::uint32_t>(bytes, network.shape.sees_relations ? with_relations : 1);
  append_number<std::uint16_t>(bytes, network.shape.width);
  append_number<std::uint8_t>(bytes, network.shape.buckets);
  append_number<std::uint8_t>(bytes, network.shape.mirrors_by_king);
  visit_arrays(network, [&](auto values) { append_numbers(bytes, values); });
  append_number(bytes, checksum(bytes));
  return bytes;
}

Network parse_network(std::string_view bytes) {
  ByteReader reader(bytes);
  const std::uint32_t version = reader.expect_header(magic, with_relations, "xiangqi network");
  Network network({reader.number<std::uint16_t>(), reader.number<std::uint8_t>(), reader.number<std::uint8_t>() != 0,
                   version == with_relations});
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
