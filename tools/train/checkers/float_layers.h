// Either network in floating point, with what gradient descent needs.
#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

#include "engine/base/format.h"
#include "engine/base/random.h"
#include "engine/checkers/eval/layers.h"
#include "engine/checkers/rules/move_generation.h"
#include "engine/simd/float_lanes.h"
#include "tools/train/adam.h"

namespace yueqi::checkers::training {

// Sums over samples.
struct Losses {
  double squared_error = 0;  // of the score, in hundredths of a move
  double surprise = 0;       // minus the logarithm of the chance given to the best move
  double advised = 0;        // the samples that have a best move
  double hits = 0;           // the best move had the highest policy
  double samples = 0;

  std::string text() const {
    const double count = std::max(samples, 1.0);
    return formatted("score error {:.1f}, move loss {:.3f}, best move first {:.1f}%", std::sqrt(squared_error / count),
                     surprise / std::max(advised, 1.0), 100 * hits / std::max(advised, 1.0));
  }
};

// A move, and its share of the chances that the network should give.
struct Advice {
  Move move = Move::none;
  float share = 0;
};

// Its callers wrap the passes in vectorised().
template <typename Quantised>
class FloatLayers {
 public:
  using Weights = NetworkWeights<float, Quantised::input_count>;
  using Hidden = std::array<float, features::hidden_count>;

  // One viewer's way through the network and back.
  struct Pass {
    std::array<int, 128> inputs;
    std::size_t input_count = 0;
    int score_output = 0;
    std::array<float, features::sum_count> sums;
    Hidden hidden;
    Hidden hidden_gradient;

    void add(int input) { inputs[input_count++] = input; }
    std::span<const int> active() const { return {inputs.data(), input_count}; }
  };

  // `spread` is that of the first layer, which must be smaller where more inputs are active.
  FloatLayers(Random& random, float spread) {
    const auto around = [&](float centre, float width) {
      return centre + width * static_cast<float>(2 * random.fraction() - 1);
    };
    for (auto& row : weights_->inputs) std::ranges::generate(row, [&] { return around(0.008F, spread); });
    for (auto& row : weights_->outputs) std::ranges::generate(row, [&] { return around(0, 0.1F); });
    for (int slot = 0; slot < features::gain_count; ++slot) {
      weights_->gain_biases[slot] = 0.8F * static_cast<float>(slot - grid_size + 1);
    }
  }
  explicit FloatLayers(const Quantised& start) {
    convert(start, *weights_, [](int weight, float scale) { return static_cast<float>(weight) / scale; });
  }

  std::shared_ptr<const Quantised> quantised() const {
    auto network = std::make_shared<Quantised>();
    convert(*weights_, *network, [](float weight, float scale) { return std::lround(weight * scale); });
    return network;
  }

  // One step of AdamW.
  void step(float learning_rate) {
    const auto weights = rows_of(*weights_);
    const auto gradients = rows_of(*gradient_);
    while (optimisers_.size() < weights.size()) optimisers_.emplace_back(weights[optimisers_.size()].first.size());
    const float rate = optimisers_[0].begin_step(learning_rate);
    vectorised([&] {
      for (std::size_t row = 0; row < weights.size(); ++row) {
        const std::span<float> numbers = weights[row].first;
        const bool first_layer = weights[row].second;
        // The outputs' weights are larger than the inputs', and must move faster to get there.
        optimisers_[row].move(numbers, 0, gradients[row].first, first_layer ? rate : 4 * rate);
        const float kept = row < Quantised::input_count + features::output_count ? 1 - learning_rate * weight_decay : 1;
        const float limit = first_layer ? heaviest_input : heaviest_output;
        for (float& weight : numbers) weight = std::min(std::max(weight * kept, -limit), limit);
      }
    });
  }

 protected:
  Weights& weights() { return *weights_; }

  // The score, in moves.
  [[gnu::always_inline]] float forward(Pass& pass) const {
    std::array<float, features::sum_count> sums{};
    float score = 0;
    for (const int input : pass.active()) {
      add_scaled(sums, weights_->inputs[input], 1);
      score += weights_->shortcuts[input];
    }
    for (int sum = 0; sum < features::sum_count; ++sum) pass.sums[sum] = std::min(std::max(sums[sum], 0.0F), 1.0F);
    for (int unit = 0; unit < features::hidden_count; ++unit) {
      pass.hidden[unit] = pass.sums[unit] * pass.sums[unit + features::hidden_count];
    }
    pass.hidden_gradient = {};
    return score + output(pass.hidden, pass.score_output);
  }

  // Cross-entropy over the legal moves. The advice has its best move first.
  [[gnu::always_inline]] void judge_moves(Pass& pass, Army mover, const MoveList& moves, std::span<const Advice> advice,
                                          Losses& losses, bool learns) {
    // Many moves share a cell, and so an output.
    std::array<float, features::output_count> values{};
    const auto value_of = [&](int which) __attribute__((always_inline)) {
      return values[which] != 0 ? values[which] : values[which] = output(pass.hidden, which);
    };
    std::array<float, most_moves> chances;
    float total = 0;
    for (int place = 0; place < moves.size(); ++place) {
      const Move move = moves[place];
      const float logit = value_of(features::origin_output(mover, move)) +
                          value_of(features::target_output(mover, move)) +
                          weights_->gain_biases[features::gain_slot(mover, move)];
      total += chances[place] = std::exp(std::clamp(logit, -60.0F, 60.0F));
    }
    const auto best = std::ranges::find(moves, advice.front().move) - moves.begin();
    losses.surprise -= std::log(static_cast<double>(chances[best]) / total);
    losses.hits += std::max_element(chances.begin(), chances.begin() + moves.size()) - chances.begin() == best ? 1 : 0;
    ++losses.advised;
    if (!learns) return;

    std::array<float, features::output_count> output_gradients{};
    const auto back_from_move = [&](Move move, float excess) {
      const float gradient = move_loss_weight * excess;
      output_gradients[features::origin_output(mover, move)] += gradient;
      output_gradients[features::target_output(mover, move)] += gradient;
      gradient_->gain_biases[features::gain_slot(mover, move)] += gradient;
    };
    for (int place = 0; place < moves.size(); ++place) back_from_move(moves[place], chances[place] / total);
    for (const Advice& advised : advice) back_from_move(advised.move, -advised.share);
    for (int which = features::first_origin; which < features::output_count; ++which) {
      if (std::abs(output_gradients[which]) > 1e-4F) back_from_output(which, output_gradients[which], pass);
    }
  }

  // Keeps the gradient for the next step(). `error` is the score's, in moves.
  [[gnu::always_inline]] void backward(Pass& pass, float error) {
    const float gradient = std::clamp(error, -widest_error, widest_error);
    back_from_output(pass.score_output, gradient, pass);
    constexpr int half = features::hidden_count;
    std::array<float, features::sum_count> sum_gradient;
    for (int unit = 0; unit < half; ++unit) {
      sum_gradient[unit] = pass.hidden_gradient[unit] * pass.sums[unit + half];
      sum_gradient[unit + half] = pass.hidden_gradient[unit] * pass.sums[unit];
    }
    for (int sum = 0; sum < 2 * half; ++sum)
      sum_gradient[sum] *= pass.sums[sum] != 0 && pass.sums[sum] != 1 ? 1.0F : 0.0F;
    for (const int input : pass.active()) {
      add_scaled(gradient_->inputs[input], sum_gradient, 1);
      gradient_->shortcuts[input] += gradient;
    }
  }

 private:
  static constexpr float widest_error = 1.0F;  // an error beyond this pulls no harder
  static constexpr float move_loss_weight = 0.25F;
  static constexpr float weight_decay = 0.02F;
  // These keep the sums of the quantised network inside its integers.
  static constexpr float heaviest_input = 2.5F;
  static constexpr float heaviest_output = 30.0F;

  template <typename Any>
  static auto rows_of(Any& weights) {
    using Row = decltype(std::span(weights.shortcuts.data(), 0));
    std::vector<std::pair<Row, bool>> rows;
    Any::for_each_row(weights, [&](Row row, bool first_layer) { rows.emplace_back(row, first_layer); });
    return rows;
  }

  template <typename From, typename To, typename Conversion>
  static void convert(const From& from, To& to, const Conversion& converted) {
    const auto sources = rows_of(from);
    auto source = sources.begin();
    for (const auto& [row, first_layer] : rows_of(to)) {
      const float scale = first_layer ? Quantised::input_scale : Quantised::output_scale;
      std::ranges::transform((source++)->first, row.begin(), [&](auto weight) { return converted(weight, scale); });
    }
  }

  template <std::size_t Size>
  static void add_scaled(std::array<float, Size>& sums, const std::array<float, Size>& row, float factor) {
    float* __restrict const into = sums.data();
    for (std::size_t place = 0; place < Size; ++place) into[place] += factor * row[place];
  }

  [[gnu::always_inline]] float output(const Hidden& hidden, int which) const {
    return Lanes<8>::dot(hidden.data(), weights_->outputs[which].data(), features::hidden_count) +
           weights_->output_biases[which];
  }

  void back_from_output(int which, float gradient, Pass& pass) {
    add_scaled(gradient_->outputs[which], pass.hidden, gradient);
    add_scaled(pass.hidden_gradient, weights_->outputs[which], gradient);
    gradient_->output_biases[which] += gradient;
  }

  std::unique_ptr<Weights> weights_ = std::make_unique<Weights>();
  std::unique_ptr<Weights> gradient_ = std::make_unique<Weights>();
  std::vector<yueqi::training::Adam> optimisers_;  // one for each row; the first counts the steps
};

}  // namespace yueqi::checkers::training
