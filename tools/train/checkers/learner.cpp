#include "tools/train/checkers/learner.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "engine/checkers/eval/classic.h"
#include "engine/checkers/rules/move_generation.h"
#include "engine/simd/vectorised.h"

namespace yueqi::checkers::training {
namespace {

using features::first_origin;
using features::gain_count;
using features::gain_slot;
using features::hidden_count;
using features::input_count;
using features::man_input;
using features::origin_output;
using features::output_count;
using features::score_output;
using features::sum_count;
using features::SurveyInputs;
using features::target_output;

// Scores are in moves here. An error beyond this pulls no harder.
constexpr float widest_error = 1.0F;
constexpr float move_loss_weight = 0.25F;
constexpr float weight_decay = 0.02F;
// These keep every sum of the quantised network inside its integers.
constexpr float heaviest_input = 2.5F;
constexpr float heaviest_output = 30.0F;

template <typename Weights>
auto rows_of(Weights& weights) {
  using Row = decltype(std::span(weights.shortcuts.data(), 0));
  std::vector<std::pair<Row, bool>> rows;
  std::remove_const_t<Weights>::for_each_row(weights,
                                             [&](Row row, bool first_layer) { rows.emplace_back(row, first_layer); });
  return rows;
}

float scale_of(bool first_layer) { return first_layer ? Network::input_scale : Network::output_scale; }

template <std::size_t Size>
void add_scaled(std::array<float, Size>& sums, const std::array<float, Size>& row, float factor) {
  float* __restrict const into = sums.data();
  for (std::size_t place = 0; place < Size; ++place) into[place] += factor * row[place];
}

struct Inputs {
  std::array<int, 2 * full_army + 2 * (full_army + 3)> all{};
  std::size_t size = 0;

  explicit Inputs(const Position& position) {
    for (const Army army : position.seats()) {
      for (const Cell cell : position.men(army)) all[size++] = man_input(position.mover(), army, cell);
    }
    for (const int input : SurveyInputs(position, {})) all[size++] = input;
  }
  std::span<const int> active() const { return {all.data(), size}; }
};

}  // namespace

Learner::Learner(Random& random) {
  const auto around = [&](float centre, float spread) {
    return centre + spread * static_cast<float>(2 * random.fraction() - 1);
  };
  for (auto& row : weights_->inputs) std::ranges::generate(row, [&] { return around(0.008F, 0.07F); });
  for (auto& row : weights_->outputs) std::ranges::generate(row, [&] { return around(0, 0.1F); });
  const Classic plain = Classic::plain();
  for (const Cell cell : star.cells) {
    weights_->shortcuts[man_input(Army::one, Army::one, cell)] =
        static_cast<float>(plain.cell_worth(Army::one, cell)) / one_move;
    weights_->shortcuts[man_input(Army::one, Army::four, cell)] =
        -static_cast<float>(plain.cell_worth(Army::four, cell)) / one_move;
  }
  for (int slot = 0; slot < gain_count; ++slot)
    weights_->gain_biases[slot] = 0.8F * static_cast<float>(slot - grid_size + 1);
}

Learner::Learner(const Network& start) {
  const auto sources = rows_of(start);
  auto source = sources.begin();
  for (const auto& [row, first_layer] : rows_of(*weights_)) {
    const float scale = scale_of(first_layer);
    std::ranges::transform((source++)->first, row.begin(),
                           [&](int weight) { return static_cast<float>(weight) / scale; });
  }
}

std::shared_ptr<const Network> Learner::quantised() const {
  auto network = std::make_shared<Network>();
  const auto sources = rows_of(*weights_);
  auto source = sources.begin();
  for (const auto& [row, first_layer] : rows_of(*network)) {
    const float scale = scale_of(first_layer);
    std::ranges::transform((source++)->first, row.begin(), [&](float weight) { return std::lround(weight * scale); });
  }
  return network;
}

float Learner::output(const Hidden& hidden, int which) const {
  // Separate partial sums vectorise without changing the order of the additions.
  constexpr int lanes = 8;
  std::array<float, lanes> sums{};
  for (int unit = 0; unit < hidden_count; unit += lanes) {
#pragma GCC unroll 1
    for (int lane = 0; lane < lanes; ++lane) sums[lane] += hidden[unit + lane] * weights_->outputs[which][unit + lane];
  }
  return ((sums[0] + sums[4]) + (sums[1] + sums[5])) + ((sums[2] + sums[6]) + (sums[3] + sums[7])) +
         weights_->output_biases[which];
}

void Learner::blame_output(int which, float blame, const Hidden& hidden, Hidden& hidden_blame) {
  add_scaled(gradient_->outputs[which], hidden, blame);
  add_scaled(hidden_blame, weights_->outputs[which], blame);
  gradient_->output_biases[which] += blame;
}

// Cross-entropy over the legal moves. Many of them share a cell, and so an output.
void Learner::judge_moves(const Position& position, Move best, const Hidden& hidden, Losses& losses,
                          Hidden* hidden_blame) {
  constexpr Army mover = Army::one;
  const MoveList moves = moves_of(position, {}, mover);
  if (!moves.contains(best)) return;
  std::array<float, output_count> values{};
  std::array<float, output_count> blames{};
  const auto value_of = [&](int which) {
    return values[which] != 0 ? values[which] : values[which] = output(hidden, which);
  };
  std::array<float, most_moves> chances;
  float total = 0;
  for (int place = 0; place < moves.size(); ++place) {
    const Move move = moves[place];
    const float promise = value_of(origin_output(mover, move)) + value_of(target_output(mover, move)) +
                          weights_->gain_biases[gain_slot(mover, move)];
    total += chances[place] = std::exp(std::clamp(promise, -60.0F, 60.0F));
  }
  const auto best_place = std::ranges::find(moves, best) - moves.begin();
  losses.surprise -= std::log(static_cast<double>(chances[best_place]) / total);
  losses.hits +=
      std::max_element(chances.begin(), chances.begin() + moves.size()) - chances.begin() == best_place ? 1 : 0;
  if (hidden_blame == nullptr) return;

  for (int place = 0; place < moves.size(); ++place) {
    const float blame = move_loss_weight * (chances[place] / total - (place == best_place ? 1.0F : 0.0F));
    blames[origin_output(mover, moves[place])] += blame;
    blames[target_output(mover, moves[place])] += blame;
    gradient_->gain_biases[gain_slot(mover, moves[place])] += blame;
  }
  for (int which = first_origin; which < output_count; ++which) {
    if (std::abs(blames[which]) > 1e-4F) blame_output(which, blames[which], hidden, *hidden_blame);
  }
}

void Learner::pass(const Sample& sample, Losses& losses, bool learns) {
  const Position position = sample.position();
  const Inputs inputs(position);
  vectorised([&] {
    std::array<float, sum_count> sums{};
    float score = 0;
    for (const int input : inputs.active()) {
      add_scaled(sums, weights_->inputs[input], 1);
      score += weights_->shortcuts[input];
    }
    for (float& sum : sums) sum = std::min(std::max(sum, 0.0F), 1.0F);
    Hidden hidden;
    for (int unit = 0; unit < hidden_count; ++unit) hidden[unit] = sums[unit] * sums[unit + hidden_count];
    const float error = score + output(hidden, score_output(position)) - static_cast<float>(sample.score) / one_move;
    losses.squared_error += error * error * one_move * one_move;
    losses.samples += 1;
    Hidden hidden_blame{};
    judge_moves(position, sample.best, hidden, losses, learns ? &hidden_blame : nullptr);
    if (!learns) return;

    const float blame = std::clamp(error, -widest_error, widest_error);
    blame_output(score_output(position), blame, hidden, hidden_blame);
    std::array<float, sum_count> sum_blame;
    for (int unit = 0; unit < hidden_count; ++unit) {
      sum_blame[unit] = hidden_blame[unit] * sums[unit + hidden_count];
      sum_blame[unit + hidden_count] = hidden_blame[unit] * sums[unit];
    }
    for (int sum = 0; sum < sum_count; ++sum) sum_blame[sum] *= sums[sum] != 0 && sums[sum] != 1 ? 1.0F : 0.0F;
    for (const int input : inputs.active()) {
      add_scaled(gradient_->inputs[input], sum_blame, 1);
      gradient_->shortcuts[input] += blame;
    }
  });
}

void Learner::step(float learning_rate) {
  const auto weights = rows_of(*weights_);
  const auto gradients = rows_of(*gradient_);
  while (optimisers_.size() < weights.size()) optimisers_.emplace_back(weights[optimisers_.size()].first.size());
  vectorised([&] {
    for (std::size_t row = 0; row < weights.size(); ++row) {
      const std::span<float> numbers = weights[row].first;
      const bool first_layer = weights[row].second;
      // The outputs' weights are larger than the inputs', and must move faster to get there.
      optimisers_[row].step(numbers, gradients[row].first, first_layer ? learning_rate : 4 * learning_rate);
      const float kept = row < input_count + output_count ? 1 - learning_rate * weight_decay : 1;
      const float limit = first_layer ? heaviest_input : heaviest_output;
      for (float& weight : numbers) weight = std::min(std::max(weight * kept, -limit), limit);
    }
  });
}

}  // namespace yueqi::checkers::training
