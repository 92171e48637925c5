#include "tools/train/xiangqi/backpropagation.h"

#include <bit>
#include <numeric>

#include "engine/simd/vectorised.h"
#include "tools/train/xiangqi/later_layers.h"

namespace yueqi::training {
namespace {

using xiangqi::feature_count;
using Words = std::uint32_t __attribute__((vector_size(64), aligned(4), may_alias));

// Adds `vectors` vectors of `bytes` bytes from each of the rows.
template <int vectors, int bytes>
void add_row_block(const std::int16_t* weights, int stride, std::span<const std::uint16_t> rows, int flip,
                   std::int16_t* sums) {
  // NOLINTNEXTLINE(modernize-use-using): GCC ignores a dependent size in an alias
  typedef std::uint16_t Units __attribute__((vector_size(bytes), aligned(2), may_alias));
  Units parts[vectors];
  for (int part = 0; part < vectors; ++part) parts[part] = reinterpret_cast<const Units*>(sums)[part];
  for (const int row : rows) {
    for (int part = 0; part < vectors; ++part)
      parts[part] += reinterpret_cast<const Units*>(weights + (row ^ flip) * stride)[part];
  }
  for (int part = 0; part < vectors; ++part) reinterpret_cast<Units*>(sums)[part] = parts[part];
}

void add_rows(const std::int16_t* weights, int width, std::span<const std::uint16_t> rows, int flip,
              std::int16_t* sums) {
  if (width == xiangqi::flat_threat_width) return add_row_block<1, 32>(weights, width, rows, flip, sums);
  if (width == 192) return add_row_block<6, 64>(weights, width, rows, flip, sums);
  int unit = 0;
  for (; unit + 256 <= width; unit += 256) add_row_block<8, 64>(weights + unit, width, rows, flip, sums + unit);
  for (; unit + 128 <= width; unit += 128) add_row_block<4, 64>(weights + unit, width, rows, flip, sums + unit);
  if (unit < width) add_row_block<2, 64>(weights + unit, width, rows, flip, sums + unit);
}

// Adds `vectors` times 32 slopes of each user. The lower half of a word is left as noise below the upper's precision.
template <int vectors>
void add_slope_block(const std::uint32_t* slopes, std::size_t stride, std::span<const std::uint32_t> users,
                     std::uint32_t flip, float* sums) {
  constexpr int ahead = 6;
  Floats parts[2 * vectors];
  for (int part = 0; part < 2 * vectors; ++part) parts[part] = floats(sums)[part];
  for (const std::uint32_t& user : users) {
    const auto* words = reinterpret_cast<const Words*>(slopes + (user ^ flip) * stride);
    for (int part = 0; part < vectors; ++part) {
      __builtin_prefetch(slopes + ((&user)[ahead] ^ flip) * stride + 16 * part);
      parts[2 * part] += Floats(words[part] << 16);
      parts[2 * part + 1] += Floats(words[part]);
    }
  }
  for (int part = 0; part < 2 * vectors; ++part) floats(sums)[part] = parts[part];
}

}  // namespace

Backpropagation::Backpropagation(const FloatNetwork& network, const std::int16_t* rounded)
    : network_(network),
      rounded_(rounded),
      find_threats_(xiangqi::threat_finder(network.shape().is_layered(), best_instructions())),
      dense_gradient_(network.layout().dense_end),
      list_starts_(feature_count + network.shape().threat_features() + 2) {}

void Backpropagation::find_inputs(const Sample& sample, bool mirror, Inputs& inputs) const {
  using namespace xiangqi;
  const NetworkShape& shape = network_.shape();
  const Position position = sample.position();
  inputs.target = sample.target;
  inputs.pieces = count_of(position.pieces());
  inputs.bucket = bucket_of(position.pieces(), shape.buckets);
  std::array<Perspective, 2> perspectives{};
  for (const int turn : {0, 1}) {
    const Side side = turn == 0 ? sample.side_to_move : ~sample.side_to_move;
    perspectives[turn] =
        perspective_of(side, mirror ? mirrored(position.king(side)) : position.king(side), shape.mirrors_by_king);
    perspectives[turn].mirror ^= mirror;
  }
  PieceSet left = position.pieces();
  for (int at = 0; left != 0; ++at) {
    const Piece piece = pop_piece(left);
    for (const int turn : {0, 1})
      inputs.features[turn][at] = perspectives[turn].feature(piece, position.square_of(piece));
  }
  int threats = 0;
  if (shape.sees_threats) {
    ThreatSlots slots;
    find_threats_(position, slots);
    for (const std::uint16_t row : slots.rows) {
      inputs.threat_rows[threats] = row ^ index(sample.side_to_move);
      threats += row != ThreatSlots::empty;
    }
  }
  inputs.threats = threats;
}

float Backpropagation::first_layer(const Inputs& inputs, float* units) const {
  const FloatNetwork::Layout& layout = network_.layout();
  const int width = network_.shape().width;
  alignas(64) std::int16_t sums[2 * xiangqi::NetworkShape::widest];
  for (const int turn : {0, 1}) {
    std::copy_n(rounded_ + layout.hidden_biases, width, sums + turn * width);
    add_rows(rounded_, width, std::span(inputs.features[turn]).first(inputs.pieces), 0, sums + turn * width);
    add_rows(rounded_ + layout.threat_weights, network_.shape().threat_units(),
             std::span(inputs.threat_rows).first(inputs.threats), turn, sums + turn * width);
  }
  // Slightly generous, so that a full unit is clipped to exactly 1.
  constexpr float per_step = 1.000001F / xiangqi::Network::hidden_scale;
  for (int unit = 0; unit < 2 * width; ++unit) units[unit] = clipped(static_cast<float>(sums[unit]) * per_step);

  const float* linear = &network_.parameters()[layout.linear_weights];
  float logit = network_.parameters()[layout.output_biases + inputs.bucket];
  for (int at = 0; at < inputs.pieces; ++at) logit += linear[inputs.features[0][at]] - linear[inputs.features[1][at]];
  return logit;
}

std::vector<float> Backpropagation::logits(std::span<const Sample> samples) {
  std::vector<float> found;
  const auto run = [&](auto output) {
    Inputs inputs;
    alignas(64) float units[2 * xiangqi::NetworkShape::widest];
    for (const Sample& sample : samples) {
      find_inputs(sample, false, inputs);
      const float linear = first_layer(inputs, units);
      found.push_back(linear + output.forward(units, inputs.bucket));
    }
  };
  network_.shape().is_layered() ? run(LayeredOutput(network_)) : run(FlatOutput(network_));
  return found;
}

void Backpropagation::keep_slopes(std::size_t sample, const Inputs& inputs, float slope, const float* slopes) {
  const FloatNetwork::Layout& layout = network_.layout();
  const int vectors = network_.shape().width / 16;
  dense_gradient_[layout.output_biases + inputs.bucket] += slope;
  float* linear = &dense_gradient_[layout.linear_weights];
  for (int at = 0; at < inputs.pieces; ++at) {
    linear[inputs.features[0][at]] += slope;
    linear[inputs.features[1][at]] -= slope;
  }
  Floats* biases = floats(&dense_gradient_[layout.hidden_biases]);
  auto* kept = reinterpret_cast<Words*>(slopes_.data()) + sample * vectors;
  const auto* bits = reinterpret_cast<const Words*>(slopes);
  for (int at = 0; at < vectors; ++at) {
    biases[at] += floats(slopes)[at] + floats(slopes)[vectors + at];
    kept[at] = (bits[2 * at] + 0x8000) >> 16 | (bits[2 * at + 1] & 0xFFFF0000);
  }
}

template <typename Output>
double Backpropagation::learn_with() {
  Output output(network_);
  alignas(64) float units[2 * xiangqi::NetworkShape::widest];
  alignas(64) float slopes[2 * xiangqi::NetworkShape::widest];
  double loss = 0;
  for (std::size_t at = 0; at < inputs_.size(); ++at) {
    const float linear = first_layer(inputs_[at], units);
    const float expected = sigmoid(linear + output.forward(units, inputs_[at].bucket));
    const float error = expected - inputs_[at].target;
    const float slope = 2 * error * expected * (1 - expected);
    output.backward(units, slope, dense_gradient_.data(), slopes);
    keep_slopes(at, inputs_[at], slope, slopes);
    loss += error * error;
  }
  return loss;
}

double Backpropagation::learn(std::span<const Sample> samples) {
  std::fill(dense_gradient_.begin() + network_.layout().hidden_biases, dense_gradient_.end(), 0.0F);
  // Samples with like material share rows and their later layers, which then stay in the cache.
  std::array<std::uint32_t, 5 * 13 + 1> starts{};
  const auto group_of = [](const Sample& sample) {
    const auto count = [&](int first) {
      return (sample.squares[first] != xiangqi::Square::none) + (sample.squares[first + 1] != xiangqi::Square::none);
    };
    const int rooks = count(7) + count(23);
    return 5 * (rooks + count(5) + count(9) + count(21) + count(25)) + rooks;
  };
  for (const Sample& sample : samples) ++starts[group_of(sample) + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  inputs_.resize(samples.size());
  slopes_.resize(samples.size() * network_.shape().width);
  for (std::size_t at = 0; at < samples.size(); ++at)
    find_inputs(samples[at], at % 2 == 1, inputs_[starts[group_of(samples[at])]++]);
  list_users();
  if (network_.shape().is_layered()) return widely_vectorised([&] { return learn_with<LayeredOutput>(); });
  return widely_vectorised([&] { return learn_with<FlatOutput>(); });
}

// A counting sort.
void Backpropagation::list_users() {
  const auto visit_uses = [&](const auto& visit) {
    std::uint32_t user = 0;
    for (const Inputs& inputs : inputs_) {
      for (int at = 0, end = inputs.pieces; at < end; ++at) {
        visit(inputs.features[0][at], user);
        visit(inputs.features[1][at], user + 1);
      }
      for (const int row : std::span(inputs.threat_rows).first(inputs.threats))
        visit(feature_count + row / 2, user + row % 2);
      user += 2;
    }
  };
  std::ranges::fill(list_starts_, 0);
  visit_uses([&](int list, std::uint32_t /*user*/) { ++list_starts_[list + 2]; });
  std::partial_sum(list_starts_.begin(), list_starts_.end(), list_starts_.begin());
  constexpr int room_to_look_ahead = 8;
  users_.resize(list_starts_.back());
  users_.resize(users_.size() + room_to_look_ahead);
  visit_uses([&](int list, std::uint32_t user) { users_[list_starts_[list + 1]++] = user; });
}

bool Backpropagation::add_slopes(int list, std::uint32_t flip, int units, float* sums) const {
  const std::span users(users_.data() + list_starts_[list], users_.data() + list_starts_[list + 1]);
  if (users.empty()) return false;
  const std::size_t stride = network_.shape().width / 2;
  widely_vectorised([&] {
    if (units == 192) return add_slope_block<6>(slopes_.data(), stride, users, flip, sums);
    int unit = 0;
    for (; unit + 256 <= units; unit += 256) add_slope_block<8>(&slopes_[unit / 2], stride, users, flip, sums + unit);
    for (; unit + 128 <= units; unit += 128) add_slope_block<4>(&slopes_[unit / 2], stride, users, flip, sums + unit);
    for (; unit < units; unit += 32) add_slope_block<1>(&slopes_[unit / 2], stride, users, flip, sums + unit);
  });
  return true;
}

bool Backpropagation::add_feature_gradient(int feature, float* sums) const {
  return add_slopes(feature, 0, network_.shape().width, sums);
}

bool Backpropagation::add_threat_gradient(int row, float* sums) const {
  return add_slopes(feature_count + row / 2, row % 2, network_.shape().threat_units(), sums);
}

}  // namespace yueqi::training
