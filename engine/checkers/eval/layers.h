// What the two networks share: all but their inputs.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "engine/checkers/eval/features.h"
#include "engine/simd/vectorised.h"

namespace yueqi::checkers {

// The layout that the engine fills with integers and the trainer with floats.
template <typename Number, int InputCount = features::input_count>
struct NetworkWeights {
  static constexpr int input_count = InputCount;

  alignas(64) std::array<std::array<Number, features::sum_count>, InputCount> inputs;
  alignas(64) std::array<std::array<Number, features::hidden_count>, features::output_count> outputs;
  std::array<Number, InputCount> shortcuts;  // from each input straight to the score
  std::array<Number, features::output_count> output_biases;
  std::array<Number, features::gain_count> gain_biases;

  // The first layer and then the rest, in the order of the file.
  template <typename Self, typename Visitor>
  static void for_each_row(Self& weights, const Visitor& visit) {
    for (auto& row : weights.inputs) visit(std::span(row.data(), row.size()), true);
    for (auto& row : weights.outputs) visit(std::span(row.data(), row.size()), false);
    visit(std::span(weights.shortcuts.data(), weights.shortcuts.size()), false);
    visit(std::span(weights.output_biases.data(), weights.output_biases.size()), false);
    visit(std::span(weights.gain_biases.data(), weights.gain_biases.size()), false);
  }
};

template <int InputCount>
struct IntegerLayers : NetworkWeights<std::int16_t, InputCount> {
  // What 1.0 is in the first layer and the hidden values, and in all other weights.
  static constexpr int input_scale = 256;
  static constexpr int output_scale = 1024;

  // The first layer's sums over the men, for one viewer.
  struct Accumulator {
    alignas(32) std::array<std::int16_t, features::sum_count> sums;
    int shortcut;
  };
  struct Hidden {
    alignas(32) std::array<std::int16_t, features::hidden_count> values;
  };

  // For each move, 100 times the logarithm of its chance of being best, plus a constant.
  void policy(const Hidden& hidden, Army mover, std::span<const Move> moves, std::span<int> logits) const {
    vectorised([&] {
      Cell from = Cell::none;
      int from_output = 0;
      for (std::size_t place = 0; place < moves.size(); ++place) {
        const Move move = moves[place];
        if (origin(move) != from) from_output = output(hidden, features::origin_output(mover, move));
        from = origin(move);
        logits[place] = in_hundredths(from_output + output(hidden, features::target_output(mover, move)) +
                                      this->gain_biases[features::gain_slot(mover, move)]);
      }
    });
  }

 protected:
  static int in_hundredths(int scaled) { return scaled * one_move / output_scale; }

  void add_input(Accumulator& accumulator, int input) const {
    std::int16_t* __restrict const sums = accumulator.sums.data();
    for (int sum = 0; sum < features::sum_count; ++sum) sums[sum] += this->inputs[input][sum];
    accumulator.shortcut += this->shortcuts[input];
  }
  void remove_input(Accumulator& accumulator, int input) const {
    std::int16_t* __restrict const sums = accumulator.sums.data();
    for (int sum = 0; sum < features::sum_count; ++sum) sums[sum] -= this->inputs[input][sum];
    accumulator.shortcut -= this->shortcuts[input];
  }

  // Fills `hidden` from the sums of all inputs, and returns one of the scores, at the output scale.
  int score(Accumulator& whole, int which, Hidden& hidden) const {
    auto& sums = whole.sums;
    for (std::int16_t& sum : sums) sum = std::min<std::int16_t>(std::max<std::int16_t>(sum, 0), input_scale - 1);
    for (int unit = 0; unit < features::hidden_count; ++unit) {
      const auto product =
          static_cast<std::uint16_t>(sums[unit] * sums[unit + features::hidden_count] + input_scale / 2);
      hidden.values[unit] = static_cast<std::int16_t>(product / input_scale);
    }
    return whole.shortcut + output(hidden, which);
  }

 private:
  int output(const Hidden& hidden, int which) const {
    int sum = 0;
    for (int unit = 0; unit < features::hidden_count; ++unit) sum += hidden.values[unit] * this->outputs[which][unit];
    return sum / input_scale + this->output_biases[which];
  }
};

}  // namespace yueqi::checkers
