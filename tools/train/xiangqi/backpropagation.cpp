#include "tools/train/xiangqi/backpropagation.h"

#include <bit>
#include <numeric>

#include "engine/simd/vectorised.h"
#include "tools/train/xiangqi/later_layers.h"

namespace yueqi::training {
namespace {

using xiangqi::feature_count;
using Words = std::uint32_t __attribute__((vector_size(64), aligned(4), may_alias));

float sign_of(xiangqi::Side side) { return side == xiangqi::Side::red ? 1 : -1; }

// The rows of one perspective that come and go.
struct RowChanges {
  const std::int16_t* weights;
  int width;
  std::span<const std::uint16_t> added;
  std::span<const std::uint16_t> removed;
  int flip;

  // To `vectors` vectors of `bytes` bytes from that unit on.
  template <int vectors, int bytes>
  void apply_to_block(int unit, std::int16_t* sums) const {
    // NOLINTNEXTLINE(modernize-use-using): GCC ignores a dependent size in an alias
    typedef std::uint16_t Units __attribute__((vector_size(bytes), aligned(2), may_alias));
    const auto units_of = [&](int row) {
      return reinterpret_cast<const Units*>(weights + (row ^ flip) * width + unit);
    };
    Units parts[vectors];
    for (int part = 0; part < vectors; ++part) parts[part] = reinterpret_cast<const Units*>(sums + unit)[part];
    for (const int row : added) {
      for (int part = 0; part < vectors; ++part) parts[part] += units_of(row)[part];
    }
    for (const int row : removed) {
      for (int part = 0; part < vectors; ++part) parts[part] -= units_of(row)[part];
    }
    for (int part = 0; part < vectors; ++part) reinterpret_cast<Units*>(sums + unit)[part] = parts[part];
  }

  void apply(std::int16_t* sums) const {
    if (width == xiangqi::flat_threat_width) return apply_to_block<1, 32>(0, sums);
    if (width == 192) return apply_to_block<6, 64>(0, sums);
    int unit = 0;
    for (; unit + 256 <= width; unit += 256) apply_to_block<8, 64>(unit, sums);
    for (; unit + 128 <= width; unit += 128) apply_to_block<4, 64>(unit, sums);
    if (unit < width) apply_to_block<2, 64>(unit, sums);
  }
};

// Adds `vectors` times 32 slopes of each user. The lower half of a word is left as noise below the upper's precision.
template <int vectors>
void add_slope_block(const std::uint32_t* slopes, std::size_t stride, std::span<const std::uint32_t> users,
                     std::uint32_t flip, float* sums) {
  constexpr int ahead = 6;
  Floats parts[2 * vectors];
  for (int part = 0; part < 2 * vectors; ++part) parts[part] = floats(sums)[part];
  for (const std::uint32_t& user : users) {
    const auto* words = reinterpret_cast<const Words*>(slopes + (user / 2 ^ flip) * stride);
    const Floats sign = Floats(Words{} + (std::bit_cast<std::uint32_t>(1.0F) | user << 31));
    for (int part = 0; part < vectors; ++part) {
      __builtin_prefetch(slopes + ((&user)[ahead] / 2 ^ flip) * stride + 16 * part);
      parts[2 * part] += sign * Floats(words[part] << 16);
      parts[2 * part + 1] += sign * Floats(words[part]);
    }
  }
  for (int part = 0; part < 2 * vectors; ++part) floats(sums)[part] = parts[part];
}

}  // namespace

Backpropagation::Backpropagation(const FloatNetwork& network, const std::int16_t* rounded, Loss loss)
    : network_(network),
      rounded_(rounded),
      loss_(loss),
      dense_gradient_(network.layout().dense_end),
      list_starts_(feature_count + network.shape().threat_features() + 2) {}

float Backpropagation::first_layer(const InputChanges& changes, xiangqi::Side mover, Sums& sums, float* units) const {
  const FloatNetwork::Layout& layout = network_.layout();
  const int width = network_.shape().width;
  const float* linear = &network_.parameters()[layout.linear_weights];
  if (changes.afresh) sums.linear = 0;
  for (const int side : {0, 1}) {
    std::int16_t* own = sums.units[side].data();
    if (changes.afresh) std::copy_n(rounded_ + layout.hidden_biases, width, own);
    const auto& [added, removed] = changes.pieces[side];
    RowChanges{rounded_, width, added.all(), removed.all(), 0}.apply(own);
    RowChanges{rounded_ + layout.threat_weights, network_.shape().threat_units(), changes.threats[0].all(),
               changes.threats[1].all(), side}
        .apply(own);
    float gain = 0;
    for (const int feature : added.all()) gain += linear[feature];
    for (const int feature : removed.all()) gain -= linear[feature];
    sums.linear += side == 0 ? gain : -gain;
    // Slightly generous, so that a full unit is clipped to exactly 1.
    constexpr float per_step = 1.000001F / xiangqi::Network::hidden_scale;
    float* __restrict clipped_units = units + (side ^ index(mover)) * width;
    for (int unit = 0; unit < width; ++unit) clipped_units[unit] = clipped(static_cast<float>(own[unit]) * per_step);
  }
  return network_.parameters()[layout.output_biases + changes.bucket] + sign_of(mover) * sums.linear;
}

std::vector<float> Backpropagation::logits(std::span<const Sample> samples) {
  std::vector<float> found;
  const auto run = [&](auto output) {
    InputFinder finder(network_.shape());
    InputChanges changes;
    Sums sums;
    alignas(64) float units[2 * xiangqi::NetworkShape::widest];
    for (const Sample& sample : samples) {
      finder.find(sample, false, found.size() % run_length == 0, changes);
      const float linear = first_layer(changes, sample.side_to_move, sums, units);
      found.push_back(linear + output.forward(units, changes.bucket));
    }
  };
  network_.shape().is_layered() ? run(LayeredOutput(network_)) : run(FlatOutput(network_));
  return found;
}

// The slopes are those of the rest of the run: for Red's linear term, and for Red's and then Black's accumulator.
void Backpropagation::keep_slopes(std::size_t sample, const InputChanges& changes, float linear_slope,
                                  const float* slopes) {
  const FloatNetwork::Layout& layout = network_.layout();
  const int vectors = network_.shape().width / 16;
  if (const std::size_t most = use_count_ + InputChanges::most_rows; uses_.size() < most) uses_.resize(2 * most);
  Use* next = &uses_[use_count_];
  float* linear = &dense_gradient_[layout.linear_weights];
  for (const std::uint32_t goes : {0, 1}) {
    const auto user = static_cast<std::uint32_t>(4 * sample + goes);
    for (const std::uint32_t side : {0, 1}) {
      for (const std::uint32_t feature : changes.pieces[side][goes].all()) {
        linear[feature] += side == goes ? linear_slope : -linear_slope;
        *next++ = {feature, user + 2 * side};
      }
    }
    for (const std::uint32_t row : changes.threats[goes].all()) *next++ = {feature_count + row / 2, user + row % 2 * 2};
  }
  use_count_ = next - uses_.data();

  auto* kept = reinterpret_cast<Words*>(slopes_.data()) + sample * vectors;
  const auto* bits = reinterpret_cast<const Words*>(slopes);
  for (int at = 0; at < vectors; ++at) kept[at] = (bits[2 * at] + 0x8000) >> 16 | (bits[2 * at + 1] & 0xFFFF0000);
  if (!changes.afresh) return;
  Floats* biases = floats(&dense_gradient_[layout.hidden_biases]);
  for (int at = 0; at < vectors; ++at) biases[at] += floats(slopes)[at] + floats(slopes)[vectors + at];
}

template <typename Output>
double Backpropagation::learn_with(std::span<const Sample> samples) {
  constexpr int both_widest = 2 * xiangqi::NetworkShape::widest;
  const int vectors = network_.shape().width / 16;
  Output output(network_);
  InputFinder finder(network_.shape());
  std::array<InputChanges, run_length> changes;
  Sums sums;
  alignas(64) float units[both_widest];
  alignas(64) float slopes[run_length][both_widest];
  alignas(64) float later_slopes[both_widest]{};
  std::array<float, run_length> linear_slopes{};
  double loss = 0;
  for (std::size_t first = 0; first < samples.size(); first += run_length) {
    const auto run = samples.subspan(first, std::min<std::size_t>(run_length, samples.size() - first));
    for (std::size_t at = 0; at < run.size(); ++at)
      finder.find(run[at], first / run_length % 2 == 1, at == 0, changes[at]);
    for (std::size_t at = 0; at < run.size(); ++at) {
      const float linear = first_layer(changes[at], run[at].side_to_move, sums, units);
      const float expected = sigmoid(linear + output.forward(units, changes[at].bucket));
      const float error = expected - run[at].target;
      const float slope = slope_of(loss_, expected, run[at].target);
      output.backward(units, slope, dense_gradient_.data(), slopes[at]);
      dense_gradient_[network_.layout().output_biases + changes[at].bucket] += slope;
      linear_slopes[at] = sign_of(run[at].side_to_move) * slope;
      loss += error * error;
    }
    float later_linear_slope = 0;
    for (std::size_t at = run.size(); at-- > 0;) {
      later_linear_slope += linear_slopes[at];
      for (const int side : {0, 1}) {
        const Floats* own = floats(slopes[at]) + (side ^ index(run[at].side_to_move)) * vectors;
        for (int part = 0; part < vectors; ++part) floats(later_slopes)[side * vectors + part] += own[part];
      }
      keep_slopes(first + at, changes[at], later_linear_slope, later_slopes);
      if (!changes[at].afresh) continue;
      later_linear_slope = 0;
      std::fill_n(later_slopes, 32 * vectors, 0.0F);
    }
  }
  return loss;
}

double Backpropagation::learn(std::span<const Sample> samples) {
  std::fill(dense_gradient_.begin() + network_.layout().hidden_biases, dense_gradient_.end(), 0.0F);
  slopes_.resize(samples.size() * network_.shape().width);
  use_count_ = 0;
  const double loss = network_.shape().is_layered()
                          ? widely_vectorised([&] { return learn_with<LayeredOutput>(samples); })
                          : widely_vectorised([&] { return learn_with<FlatOutput>(samples); });
  list_users();
  return loss;
}

// A counting sort.
void Backpropagation::list_users() {
  const auto uses = std::span(uses_).first(use_count_);
  std::ranges::fill(list_starts_, 0);
  for (const Use& use : uses) ++list_starts_[use.list + 2];
  std::partial_sum(list_starts_.begin(), list_starts_.end(), list_starts_.begin());
  constexpr int room_to_look_ahead = 8;
  users_.resize(uses.size());
  users_.resize(users_.size() + room_to_look_ahead);
  for (const Use& use : uses) users_[list_starts_[use.list + 1]++] = use.user;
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
