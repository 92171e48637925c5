#include "tools/train/nnue/optimiser.h"

#include <atomic>
#include <numeric>

#include "engine/simd/vectorised.h"

namespace yueqi::training {
namespace {

constexpr float largest_weight = 1.98F;
// A rare feature's gradient is mostly noise. One of about a sample's size takes shorter steps.
constexpr float gradient_floor = 4e-4F;
// Dozens of threat features move each unit at once, and take up much of the labels' noise.
constexpr float threat_rate = 0.4F;
constexpr float warm_up_steps = 200;

template <typename Value>
std::span<Value> share_of(std::span<Value> all, int part, int parts) {
  const std::size_t first = all.size() * part / parts;
  return all.subspan(first, all.size() * (part + 1) / parts - first);
}

std::uint64_t material_group(const Sample& sample) {
  const auto count = [&](int first) {
    return (sample.squares[first] != xiangqi::Square::none) + (sample.squares[first + 1] != xiangqi::Square::none);
  };
  const int rooks = count(7) + count(23);
  return 5 * (rooks + count(5) + count(9) + count(21) + count(25)) + rooks;
}

// A type's piece-square features are numbered in a row, from that of its first point.
int first_feature_of(int type) {
  using namespace xiangqi;
  if (type == type_count) return feature_count;
  const Piece piece = make_piece(static_cast<Side>(type / kind_count), static_cast<Kind>(type % kind_count));
  int point = 0;
  while (!may_stand_on(side_of(piece), kind_of(piece), square_at(point))) ++point;
  return placement_of(piece, square_at(point));
}

}  // namespace

struct Optimiser::Step {
  float rate;   // as Adam::begin_step() corrects it
  float share;  // of decay
};

Optimiser::Optimiser(FloatNetwork& network, Adam& adam, ThreadPool& pool, Objective objective)
    : network_(network), adam_(adam), pool_(pool), rounded_(network.parameters().size()) {
  const FloatNetwork::Layout& layout = network.layout();
  round_rows(0, layout.output_weights, 1, largest_weight);
  round_rows(layout.threat_weights, layout.size - layout.threat_weights, 1, largest_weight);
  for (int part = 0; part < pool.size(); ++part) parts_.emplace_back(network, rounded_.data(), objective);
}

double Optimiser::find_gradient(std::span<const Sample> samples, std::span<const std::uint32_t> runs) {
  std::vector<double> losses(parts_.size());
  pool_.run([&](int part) {
    // Samples with like material share rows and their later layers, which then stay in the cache.
    std::vector<std::uint64_t> ordered;
    for (const std::uint32_t run : share_of(runs, part, pool_.size()))
      ordered.push_back(material_group(samples[std::size_t{run} * run_length]) << 32 | run);
    std::ranges::sort(ordered);
    std::vector<Sample> gathered;
    gathered.reserve(ordered.size() * run_length);
    for (const std::uint64_t entry : ordered) {
      const auto rest = samples.subspan((entry & UINT32_MAX) * run_length);
      gathered.insert(gathered.end(), rest.begin(),
                      rest.begin() + std::min<std::ptrdiff_t>(run_length, std::ssize(rest)));
    }
    losses[part] = parts_[part].learn(gathered);
  });
  return std::reduce(losses.begin(), losses.end());
}

std::vector<float> Optimiser::logits(std::span<const Sample> samples) {
  std::vector<float> all(samples.size());
  pool_.run([&](int part) {
    std::ranges::copy(parts_[part].logits(share_of(samples, part, pool_.size())),
                      share_of(std::span(all), part, pool_.size()).begin());
  });
  return all;
}

// Shrinks and clips weights of the first layer, and rounds them for the next batch.
void Optimiser::round_rows(int first, int count, float kept, float largest) {
  float* __restrict weights = network_.parameters().data() + first;
  std::int16_t* __restrict rounded = rounded_.data() + first;
  for (int at = 0; at < count; ++at) {
    const float weight = std::min(std::max(weights[at] * kept, -largest), largest);
    // A dead unit's weights would otherwise decay into slow denormal numbers.
    weights[at] = std::abs(weight) < 1e-9F ? 0 : weight;
    rounded[at] = static_cast<std::int16_t>(weight * xiangqi::Network::hidden_scale + std::copysign(0.5F, weight));
  }
}

// What a piece is worth anywhere is well known; what one point adds to that rests on few games.
void Optimiser::step_piece(int type, const Step& step) {
  const int width = network_.shape().width;
  const int first = first_feature_of(type);
  const int end = first_feature_of(type + 1);
  float* weights = network_.parameters().data();
  alignas(64) float mean[xiangqi::NetworkShape::widest]{};
  alignas(64) float gradient[xiangqi::NetworkShape::widest]{};
  for (int feature = first; feature < end; ++feature) {
    for (const Backpropagation& part : parts_) part.add_feature_gradient(feature, gradient);
    adam_.move(network_.parameters(), feature * width, std::span(gradient, width), step.rate, gradient_floor);
    for (int unit = 0; unit < width; ++unit) mean[unit] += weights[feature * width + unit];
  }
  const float part = 1.0F / static_cast<float>(end - first);
  for (float* row = weights + first * width; row < weights + end * width; row += width) {
    for (int unit = 0; unit < width; ++unit) row[unit] += 2.5F * step.share * (part * mean[unit] - row[unit]);
  }
  round_rows(first * width, (end - first) * width, 1 - step.share / 10, largest_weight);
}

// Most threat features are rare, and without much decay would learn their few games by heart.
void Optimiser::step_threat(int row, const Step& step) {
  const int units = network_.shape().threat_width;
  alignas(64) float gradient[xiangqi::NetworkShape::widest];
  std::fill_n(gradient, units, 0.0F);
  bool used = false;
  for (const Backpropagation& part : parts_) used |= part.add_threat_gradient(row, gradient);
  if (!used) return;
  const int first = network_.layout().threat_weights + row * units;
  adam_.move(network_.parameters(), first, std::span(gradient, units), threat_rate * step.rate, gradient_floor);
  round_rows(first, units, 1 - 4 * step.share, 127.0F / xiangqi::Network::hidden_scale);
}

void Optimiser::step_dense(const Step& step) {
  const FloatNetwork::Layout& layout = network_.layout();
  std::vector<float> gradient(layout.dense_end - layout.hidden_biases);
  for (const Backpropagation& part : parts_) {
    for (std::size_t at = 0; at < gradient.size(); ++at)
      gradient[at] += part.dense_gradient()[layout.hidden_biases + at];
  }
  adam_.move(network_.parameters(), layout.hidden_biases, gradient, step.rate);
  round_rows(layout.hidden_biases, network_.shape().width, 1 - step.share / 10, largest_weight);
  network_.decay_and_clip_later_layers(step.share / 10);
}

void Optimiser::step(float rate, float decay) {
  // Adam's first steps are all of full size, and so many features pulling together would switch units off for good.
  rate *= std::min(1.0F, static_cast<float>(adam_.steps + 1) / warm_up_steps);
  const Step step{adam_.begin_step(rate), rate * decay};
  constexpr int rows_per_job = 64;
  const int threat_rows = 2 * xiangqi::threat_count;
  // The jobs below 0 are the types of piece.
  std::atomic<int> next_job = -xiangqi::type_count;
  pool_.run([&](int thread) {
    widely_vectorised([&] {
      if (thread == 0) step_dense(step);
      for (int job = next_job++; job * rows_per_job < threat_rows; job = next_job++) {
        if (job < 0) step_piece(~job, step);
        for (int row = std::max(job * rows_per_job, 0); row < std::min((job + 1) * rows_per_job, threat_rows); ++row)
          step_threat(row, step);
      }
    });
  });
}

}  // namespace yueqi::training
