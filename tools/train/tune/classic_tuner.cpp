#include "tools/train/tune/fits.h"

#include "engine/base/format.h"
#include "engine/base/random.h"
#include "engine/xiangqi/classic/classic_terms.h"
#include "engine/xiangqi/nnue/network.h"
#include "tools/train/adam.h"

namespace yueqi::training {
namespace {

using namespace xiangqi;

constexpr std::size_t tuning_batch = 4096;
// Draws the weights that the data hardly touches towards zero, and what all squares share into the material.
constexpr float pull_to_zero = 4e-6F;

// Each weight's middle-game and ending value in turn.
using Values = std::array<float, 2 * weight_count>;

// Returns the sample's squared error, and adds its gradient.
float learn(const Values& values, const Sample& sample, Values& gradient) {
  const Position position = sample.position();
  const float middle = static_cast<float>(phase_of(position)) / full_phase;
  std::array<std::pair<int, int>, 256> uses;
  std::size_t count = 0;
  float score = 0;
  add_all_terms(position, [&](Side side, int at, int times) {
    if (side != position.side_to_move()) times = -times;
    uses[count] = {at, times};
    count += times != 0;
    score += static_cast<float>(times) * (values[2 * at] * middle + values[2 * at + 1] * (1 - middle));
  });
  const float expected = expected_result(score);
  const float error = expected - sample.target;
  const float delta = 2 * error * expected * (1 - expected) / result_scale;
  for (const auto& [at, times] : std::span(uses).first(count)) {
    gradient[2 * at] += delta * static_cast<float>(times) * middle;
    gradient[2 * at + 1] += delta * static_cast<float>(times) * (1 - middle);
  }
  return error * error;
}

double mean_loss(const Values& values, std::span<const Sample> samples) {
  Values unused{};
  double loss = 0;
  for (const Sample& sample : samples) loss += learn(values, sample, unused);
  return loss / static_cast<double>(samples.size());
}

}  // namespace

Weights tune_weights(Dataset& dataset, int epochs, std::ostream& log) {
  Values values{};
  for (int at = 0; at < weight_count; ++at) {
    values[2 * at] = classic_weights[at].middle;
    values[2 * at + 1] = classic_weights[at].ending;
  }
  log << formatted("at the start: held-out loss {:.6f}\n", mean_loss(values, dataset.held_out));

  Values gradient{};
  Adam adam(values.size());
  Random random(1);
  const auto size = static_cast<double>(dataset.training.size());
  for (int epoch = 0; epoch < epochs; ++epoch) {
    random.shuffle(dataset.training);
    double loss = 0;
    std::size_t done = 0;
    for (const Sample& sample : dataset.training) {
      loss += learn(values, sample, gradient);
      if (++done % tuning_batch != 0 && done != dataset.training.size()) continue;
      for (int at = 2 * term::squares.first; at < 2 * weight_count; ++at) gradient[at] += pull_to_zero * values[at];
      adam.step(values, gradient, cosine_rate(1.5, (epoch + static_cast<double>(done) / size) / epochs));
    }
    log << formatted("epoch {} of {}: training loss {:.6f}, held-out loss {:.6f}\n", epoch + 1, epochs, loss / size,
                     mean_loss(values, dataset.held_out));
  }

  Weights weights{};
  const auto rounded = [&](int at) { return static_cast<std::int16_t>(std::lround(values[at])); };
  for (int at = 0; at < weight_count; ++at) weights[at] = {rounded(2 * at), rounded(2 * at + 1)};
  return weights;
}

std::string weights_source(const Weights& weights) {
  std::string text = "// Written by `yueqi-train tune`: {middle game, ending}, laid out as classic_weights.h says.\n";
  for (const Term& term : term::all) {
    text += formatted("\n// {}\n", term.name);
    const int per_line = term.size % kind_count == 0 && term.size < term::half_board ? kind_count : 5;
    for (int at = 0; at < term.size; ++at) {
      if (term.first == term::squares.first && at % term::half_board == 0) {
        text += formatted("// {}\n", name_of(static_cast<Kind>(at / term::half_board)));
      }
      const bool ends_line = at % per_line == per_line - 1 || at == term.size - 1;
      text += formatted("{{{}, {}}},{}", weights[term[at]].middle, weights[term[at]].ending, ends_line ? '\n' : ' ');
    }
  }
  return text;
}

}  // namespace yueqi::training
