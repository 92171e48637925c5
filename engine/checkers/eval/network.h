// A small network that scores a position of two armies and says which moves are promising.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "engine/checkers/eval/features.h"

namespace yueqi::checkers {

// The layout that the engine fills with integers and the trainer with floats.
template <typename Number>
struct NetworkWeights {
  alignas(64) std::array<std::array<Number, features::sum_count>, features::input_count> inputs;
  alignas(64) std::array<std::array<Number, features::hidden_count>, features::output_count> outputs;
  std::array<Number, features::input_count> shortcuts;  // from each input straight to the score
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

struct Network : NetworkWeights<std::int16_t> {
  // What 1.0 is in the first layer and the hidden values, and in all other weights.
  static constexpr int input_scale = 256;
  static constexpr int output_scale = 1024;
  static constexpr std::string_view magic = "YQCN";
  static constexpr std::uint64_t size_limit = 1 << 20;

  // The first layer's sums over the men, for one viewer.
  struct Accumulator {
    alignas(32) std::array<std::int16_t, features::sum_count> sums;
    int shortcut;
  };
  struct Hidden {
    alignas(32) std::array<std::int16_t, features::hidden_count> values;
  };

  static std::shared_ptr<const Network> embedded();
  // Throws Error for anything but an undamaged network of this version.
  static std::shared_ptr<const Network> parse(std::string_view bytes);
  static std::shared_ptr<const Network> load(const std::string& file);
  std::string to_bytes() const;

  // All of these need a position for which features::describe() holds.
  void refresh(Accumulator& accumulator, const Position& position, Army viewer) const;
  // Follows one round: a move of the viewer and one of the other army. Either may be a pass.
  void advance(Accumulator& next, const Accumulator& last, Army viewer, Move own, Move reply) const;
  // The mover's lead, from the mover's accumulator. Also fills `hidden`.
  int evaluate(const Accumulator& accumulator, const Position& position, const Rules& rules, Hidden& hidden) const;
  int evaluate(const Position& position, const Rules& rules) const;
  // For each move, 100 times the logarithm of its chance of being best, plus a constant.
  void rate_moves(const Hidden& hidden, Army mover, std::span<const Move> moves, std::span<int> promises) const;

 private:
  int output(const Hidden& hidden, int which) const;
};

}  // namespace yueqi::checkers
