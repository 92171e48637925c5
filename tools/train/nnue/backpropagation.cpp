#include "tools/train/nnue/backpropagation.h"

#include <bit>
#include <numeric>

#include "tools/train/nnue/later_layers.h"
#include "tools/train/nnue/policy_head.h"

namespace yueqi::training {
namespace {

using xiangqi::feature_count;

// What the losses of the predicted error and of the policy count, beside that of the score.
constexpr float error_weight = 0.0027F;
constexpr float policy_weight = 0.0055F;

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
  [[gnu::always_inline]] void apply_to_block(int unit, std::int16_t* sums) const {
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

  template <int lanes>
  [[gnu::always_inline]] void apply(std::int16_t* sums) const {
    int unit = 0;
    for (; unit + 16 * lanes <= width; unit += 16 * lanes) apply_to_block<8, 4 * lanes>(unit, sums);
    for (; unit + 8 * lanes <= width; unit += 8 * lanes) apply_to_block<4, 4 * lanes>(unit, sums);
  }
};

// Adds `vectors` vectors of words of each user. Unmasked, an upper half of 0 would be a slow denormal number.
template <int lanes, int vectors>
[[gnu::always_inline]] inline void add_delta_block(const std::uint32_t* deltas, std::size_t stride,
                                                   std::span<const std::uint32_t> users, std::uint32_t flip,
                                                   float* sums) {
  using L = Lanes<lanes>;
  using Floats = typename L::Floats;
  using Words = typename L::Words;
  constexpr int ahead = 6;
  Floats parts[2 * vectors];
  for (int part = 0; part < 2 * vectors; ++part) parts[part] = L::floats(sums)[part];
  for (const std::uint32_t& user : users) {
    const auto* words = reinterpret_cast<const Words*>(deltas + (user / 2 ^ flip) * stride);
    const Floats sign = Floats(Words{} + (std::bit_cast<std::uint32_t>(1.0F) | user << 31));
    for (int part = 0; part < vectors; ++part) {
      if (lanes * part % 16 == 0) __builtin_prefetch(deltas + ((&user)[ahead] / 2 ^ flip) * stride + lanes * part);
      parts[2 * part] += sign * Floats(words[part] << 16);
      parts[2 * part + 1] += sign * Floats(words[part] & 0xFFFF0000);
    }
  }
  for (int part = 0; part < 2 * vectors; ++part) L::floats(sums)[part] = parts[part];
}

template <int lanes>
[[gnu::always_inline]] inline void learn_heads(const Sample& sample, const InputFinder& finder, float expected,
                                               LaterLayers<lanes>& output, PolicyHead<lanes>& moves, float* gradient) {
  // The search's margins need to know how far a search will stray from the score, not how far a game will.
  const float near_target = static_cast<float>(sample.near_target) / Sample::whole_point;
  output.add_error_gradient(error_weight * error_gradient(output.error_logarithm(), expected, near_target), gradient);
  if (!sample.move) return;
  moves.list_moves(finder, sample.move);
  moves.forward(output.products());
  const float luck = static_cast<float>(finder.position().key() >> 48) / 65536;
  moves.backward(policy_weight, luck, gradient, output.product_deltas());
}

}  // namespace

Backpropagation::Backpropagation(const FloatNetwork& network, const std::int16_t* rounded, Objective objective)
    : network_(network),
      rounded_(rounded),
      objective_(objective),
      dense_gradient_(network.layout().dense_end),
      list_starts_(feature_count + xiangqi::threat_count + 2) {}

template <int lanes>
float Backpropagation::first_layer(const InputChanges& changes, xiangqi::Side mover, Sums& sums, float* units) const {
  const FloatNetwork::Layout& layout = network_.layout();
  const int width = network_.shape().width;
  const float* linear = &network_.parameters()[layout.linear_weights];
  if (changes.afresh) sums.linear = 0;
  for (const int side : {0, 1}) {
    std::int16_t* own = sums.units[side].data();
    if (changes.afresh) std::copy_n(rounded_ + layout.hidden_biases, width, own);
    const auto& [added, removed] = changes.pieces[side];
    RowChanges{rounded_, width, added.all(), removed.all(), 0}.apply<lanes>(own);
    RowChanges{rounded_ + layout.threat_weights, network_.shape().threat_width, changes.threats[0].all(),
               changes.threats[1].all(), side}
        .apply<lanes>(own);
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
  LaterLayers<4> output(network_);
  InputFinder finder(network_.shape());
  InputChanges changes;
  Sums sums;
  alignas(64) float units[2 * xiangqi::NetworkShape::widest];
  for (const Sample& sample : samples) {
    finder.find(sample, false, found.size() % run_length == 0, changes);
    const float linear = first_layer<4>(changes, sample.side_to_move, sums, units);
    found.push_back(linear + output.forward(units, changes.bucket));
  }
  return found;
}

// The deltas are those of the rest of the run: for Red's linear term, and for Red's and then Black's accumulator.
template <int lanes>
void Backpropagation::keep_deltas(std::size_t sample, const InputChanges& changes, float linear_delta,
                                  const float* deltas) {
  const FloatNetwork::Layout& layout = network_.layout();
  using L = Lanes<lanes>;
  using Floats = typename L::Floats;
  using Words = typename L::Words;
  const int vectors = network_.shape().width / lanes;
  if (const std::size_t most = use_count_ + InputChanges::most_rows; uses_.size() < most) uses_.resize(2 * most);
  Use* next = &uses_[use_count_];
  float* linear = &dense_gradient_[layout.linear_weights];
  for (const std::uint32_t goes : {0, 1}) {
    const auto user = static_cast<std::uint32_t>(4 * sample + goes);
    for (const std::uint32_t side : {0, 1}) {
      for (const std::uint32_t feature : changes.pieces[side][goes].all()) {
        linear[feature] += side == goes ? linear_delta : -linear_delta;
        *next++ = {feature, user + 2 * side};
      }
    }
    for (const std::uint32_t row : changes.threats[goes].all()) *next++ = {feature_count + row / 2, user + row % 2 * 2};
  }
  use_count_ = next - uses_.data();

  auto* kept = reinterpret_cast<Words*>(deltas_.data()) + sample * vectors;
  const auto* bits = reinterpret_cast<const Words*>(deltas);
  for (int at = 0; at < vectors; ++at) kept[at] = (bits[2 * at] + 0x8000) >> 16 | (bits[2 * at + 1] & 0xFFFF0000);
  if (!changes.afresh) return;
  Floats* biases = L::floats(&dense_gradient_[layout.hidden_biases]);
  for (int at = 0; at < vectors; ++at) biases[at] += L::floats(deltas)[at] + L::floats(deltas)[vectors + at];
}

template <int lanes>
double Backpropagation::learn_with(std::span<const Sample> samples) {
  constexpr int both_widest = 2 * xiangqi::NetworkShape::widest;
  using L = Lanes<lanes>;
  using Floats = typename L::Floats;
  const int vectors = network_.shape().width / lanes;
  LaterLayers<lanes> output(network_);
  InputFinder finder(network_.shape());
  PolicyHead<lanes> moves(network_);
  std::array<InputChanges, run_length> changes;
  Sums sums;
  alignas(64) float units[both_widest];
  alignas(64) float deltas[run_length][both_widest];
  alignas(64) float later_deltas[both_widest]{};
  std::array<float, run_length> linear_deltas{};
  double loss = 0;
  for (std::size_t first = 0; first < samples.size(); first += run_length) {
    const auto run = samples.subspan(first, std::min<std::size_t>(run_length, samples.size() - first));
    for (std::size_t at = 0; at < run.size(); ++at) {
      finder.find(run[at], first / run_length % 2 == 1, at == 0, changes[at]);
      const float linear = first_layer<lanes>(changes[at], run[at].side_to_move, sums, units);
      const float expected = expected_from_output(linear + output.forward(units, changes[at].bucket));
      const float error = expected - run[at].target;
      const float delta = loss_gradient(objective_.loss, expected, run[at].target);
      if (objective_.trains_heads) learn_heads(run[at], finder, expected, output, moves, dense_gradient_.data());
      output.backward(units, delta, dense_gradient_.data(), deltas[at]);
      dense_gradient_[network_.layout().output_biases + changes[at].bucket] += delta;
      linear_deltas[at] = sign_of(run[at].side_to_move) * delta;
      loss += error * error;
    }
    float later_linear_delta = 0;
    for (std::size_t at = run.size(); at-- > 0;) {
      later_linear_delta += linear_deltas[at];
      for (const int side : {0, 1}) {
        const Floats* own = L::floats(deltas[at]) + (side ^ index(run[at].side_to_move)) * vectors;
        for (int part = 0; part < vectors; ++part) L::floats(later_deltas)[side * vectors + part] += own[part];
      }
      keep_deltas<lanes>(first + at, changes[at], later_linear_delta, later_deltas);
      if (!changes[at].afresh) continue;
      later_linear_delta = 0;
      std::fill_n(later_deltas, 2 * lanes * vectors, 0.0F);
    }
  }
  output.finish();
  return loss;
}

double Backpropagation::learn(std::span<const Sample> samples) {
  std::fill(dense_gradient_.begin() + network_.layout().hidden_biases, dense_gradient_.end(), 0.0F);
  deltas_.resize(samples.size() * network_.shape().width);
  use_count_ = 0;
  const double loss = with_lanes([&]<int lanes>() { return learn_with<lanes>(samples); });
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

bool Backpropagation::add_deltas(int list, std::uint32_t flip, int units, float* sums) const {
  const std::span users(users_.data() + list_starts_[list], users_.data() + list_starts_[list + 1]);
  if (users.empty()) return false;
  const std::size_t stride = network_.shape().width / 2;
  with_lanes([&]<int lanes>() {
    int unit = 0;
    // Only AVX-512 has the registers for more than four vectors. Widths are multiples of 128.
    for (; lanes == 16 && unit + 256 <= units; unit += 256)
      add_delta_block<lanes, lanes == 16 ? 8 : 4>(&deltas_[unit / 2], stride, users, flip, sums + unit);
    for (; unit < units; unit += 8 * lanes)
      add_delta_block<lanes, 4>(&deltas_[unit / 2], stride, users, flip, sums + unit);
  });
  return true;
}

bool Backpropagation::add_feature_gradient(int feature, float* sums) const {
  return add_deltas(feature, 0, network_.shape().width, sums);
}

bool Backpropagation::add_threat_gradient(int row, float* sums) const {
  return add_deltas(feature_count + row / 2, row % 2, network_.shape().threat_width, sums);
}

}  // namespace yueqi::training
