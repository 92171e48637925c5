#include "tools/train/nnue/checkpoint.h"

#include <algorithm>

#include "engine/base/bytes.h"
#include "engine/xiangqi/nnue/flat_network.h"
#include "tools/train/nnue/float_network.h"

namespace yueqi::training {
namespace {

using xiangqi::feature_count;
using xiangqi::Network;

constexpr std::string_view checkpoint_magic = "YQCK";

// Old checkpoints do not say so, but a network that mirrors has never had a gradient for its own king on the f-file.
bool has_mirrored(const Checkpoint& checkpoint, int linear_weights) {
  using namespace xiangqi;
  const auto is_unseen = [&](int rank) {
    const int feature = placement_of(make_piece(Side::red, Kind::king), make_square(5, rank));
    return checkpoint.adam.variance[linear_weights + feature] < 1e-20F;
  };
  return is_unseen(0) && is_unseen(1) && is_unseen(2);
}

// Empty unless the checkpoint has that shape. The arrays are in the order of the file.
std::string as_flat_network(const Checkpoint& checkpoint, int width, int buckets, bool sees_threats) {
  using xiangqi::FlatNetwork;
  const int output_weights = (feature_count + 1) * width;
  const int output_biases = output_weights + 2 * buckets * width;
  const int linear_end = output_biases + buckets + feature_count;
  const int threats = sees_threats ? (linear_end + 15) / 16 * 16 : linear_end;
  const int size = threats + sees_threats * 2 * xiangqi::flat_threat_count * FlatNetwork::threat_units;
  if (size != std::ssize(checkpoint.parameters)) return {};
  std::string bytes("YQNN");
  append_number<std::uint32_t>(bytes, 1 + sees_threats);
  append_number<std::uint16_t>(bytes, width);
  append_number<std::uint8_t>(bytes, buckets);
  append_number<std::uint8_t>(bytes, has_mirrored(checkpoint, output_biases + buckets));
  const auto append = [&]<typename Number>(Number, int first, int end, float scale) {
    for (int at = first; at < end; ++at) append_number<Number>(bytes, std::lround(checkpoint.parameters[at] * scale));
  };
  append(std::int16_t{}, 0, output_weights, Network::hidden_scale);
  append(std::int16_t{}, output_weights, output_biases, FlatNetwork::output_scale);
  append(std::int32_t{}, output_biases, linear_end, Network::score_per_logit * Network::linear_scale);
  append(std::int16_t{}, threats, size, Network::hidden_scale);
  append_number(bytes, checksum(bytes));
  return bytes;
}

// Likewise. The policy and the predicted error may be missing.
std::string as_layered_network(const Checkpoint& checkpoint, xiangqi::NetworkShape shape) {
  const FloatNetwork::Layout layout(shape);
  const int threats = static_cast<int>(checkpoint.parameters.size()) - (layout.size - layout.threat_weights);
  if (threats != layout.threat_weights && threats != layout.error_weights) return {};
  shape.mirrors_by_king = has_mirrored(checkpoint, layout.linear_weights);
  FloatNetwork network{Network(shape)};
  const std::span all(checkpoint.parameters);
  std::ranges::copy(all.first(threats), network.parameters().begin());
  std::ranges::copy(all.subspan(threats), network.parameters().begin() + layout.threat_weights);
  return to_bytes(network.quantised());
}

}  // namespace

std::string checkpoint_bytes(const Checkpoint& checkpoint, std::span<const float> parameters) {
  std::string bytes(checkpoint_magic);
  append_number(bytes, Checkpoint::newest_version);
  append_number(bytes, checkpoint.digest);
  append_number(bytes, checkpoint.epochs);
  append_number(bytes, checkpoint.windows);
  append_number(bytes, checkpoint.adam.steps);
  for (const auto values : {parameters, {checkpoint.adam.mean}, {checkpoint.adam.variance}})
    append_numbers(bytes, values);
  append_number(bytes, checksum(bytes));
  return bytes;
}

Checkpoint parse_checkpoint(std::string_view bytes) {
  ByteReader reader(bytes);
  Checkpoint checkpoint{reader.expect_header(checkpoint_magic, Checkpoint::newest_version, "training checkpoint"),
                        reader.number<std::uint64_t>(), reader.number<std::uint32_t>()};
  if (checkpoint.version >= 3) checkpoint.windows = reader.number<std::uint32_t>();
  checkpoint.adam.steps = reader.number<std::uint64_t>();
  const std::size_t count = reader.remaining() / (3 * sizeof(float));
  for (auto* values : {&checkpoint.parameters, &checkpoint.adam.mean, &checkpoint.adam.variance}) {
    values->resize(count);
    reader.numbers(std::span(*values));
  }
  reader.expect_checksum();
  return checkpoint;
}

// They hold no shape either, but no two shapes have the same number of parameters.
std::string recovered_network(const Checkpoint& checkpoint) {
  std::string file;
  for (int width = 64; width <= xiangqi::NetworkShape::widest; width += 64) {
    for (int buckets = 1; buckets <= xiangqi::NetworkShape::most_buckets; ++buckets) {
      for (const bool sees_threats : {false, true}) {
        if (file.empty() && width <= 512) file = as_flat_network(checkpoint, width, buckets, sees_threats);
      }
      for (int threat_width = 128; file.empty() && width % 128 == 0 && threat_width <= width; threat_width += 128)
        file = as_layered_network(checkpoint, {width, threat_width, buckets});
    }
  }
  if (file.empty()) fail("no network has its {} parameters", checkpoint.parameters.size());
  return file;
}

}  // namespace yueqi::training
