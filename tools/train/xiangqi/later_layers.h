// One sample's way through the layers after the accumulators, forwards and backwards.
#pragma once

#include <algorithm>
#include <array>

#include "tools/train/xiangqi/float_network.h"

namespace yueqi::training {

// Sixteen floats, which the compiler keeps in as few registers as the instruction set allows.
using Floats = float __attribute__((vector_size(64), aligned(4), may_alias));

inline Floats* floats(float* values) { return reinterpret_cast<Floats*>(values); }
inline const Floats* floats(const float* values) { return reinterpret_cast<const Floats*>(values); }

inline float total_of(const Floats& values) {
  float quarter[4];
  for (int lane = 0; lane < 4; ++lane)
    quarter[lane] = (values[lane] + values[lane + 4]) + (values[lane + 8] + values[lane + 12]);
  return (quarter[0] + quarter[1]) + (quarter[2] + quarter[3]);
}

inline float clipped(float value, float least = 0, float most = 1) { return std::min(std::max(value, least), most); }

// In each of these classes `units` holds the mover's clipped accumulator and then the other side's. backward() follows
// forward(), adds to `gradient` (laid out as the parameters are) and gives the slopes for the unclipped accumulators.

class FlatOutput {
 public:
  explicit FlatOutput(const FloatNetwork& network) : network_(network), inputs_(2 * network.shape().width) {}

  float forward(const float* units, int bucket) {
    first_ = network_.layout().output_weights + bucket * inputs_;
    const float* weights = &network_.parameters()[first_];
    Floats sum{};
    for (int at = 0; at < inputs_ / 16; ++at) sum += floats(units)[at] * floats(units)[at] * floats(weights)[at];
    return total_of(sum);
  }

  void backward(const float* __restrict units, float slope, float* __restrict gradient,
                float* __restrict slopes) const {
    const float* weights = &network_.parameters()[first_];
    gradient += first_;
    for (int at = 0, end = inputs_; at < end; ++at) {
      gradient[at] += slope * units[at] * units[at];
      const float unclipped = 2 * slope * units[at] * weights[at];
      slopes[at] = units[at] < 1 ? unclipped : 0;
    }
  }

 private:
  const FloatNetwork& network_;
  int inputs_;
  int first_ = 0;
};

class LayeredOutput {
  using Network = xiangqi::Network;
  static constexpr int narrow = Network::second_width;
  static constexpr int wide = Network::third_width;
  static constexpr float square_size = static_cast<float>(Network::square_scale) / Network::byte_scale;
  static_assert(narrow == 16 && wide == 32);

 public:
  explicit LayeredOutput(const FloatNetwork& network)
      : weights_(network.parameters().data()),
        layout_(network.layout()),
        width_(network.shape().width),
        second_by_output_(transposed(layout_.second_weights, network.shape().buckets, width_, narrow)),
        third_by_output_(transposed(layout_.third_weights, network.shape().buckets, wide, wide)) {}

  float forward(const float* units, int bucket) {
    bucket_ = bucket;
    for (int at = 0, half = width_ / 32; at < half; ++at) {
      floats(products_)[at] = floats(units)[at] * floats(units)[half + at];
      floats(products_)[half + at] = floats(units)[2 * half + at] * floats(units)[3 * half + at];
    }
    const Floats* rows = floats(weights_ + second_weights());
    Floats parts[4]{*floats(weights_ + layout_.second_biases + bucket * narrow)};
    for (int input = 0; input < width_; input += 4) {
      for (int part = 0; part < 4; ++part) parts[part] += products_[input + part] * rows[input + part];
    }
    *floats(second_) = (parts[0] + parts[1]) + (parts[2] + parts[3]);
#pragma GCC unroll 1
    for (int unit = 0; unit < narrow; ++unit) {
      activations_[unit] = clipped(second_[unit]);
      activations_[narrow + unit] = square_size * clipped(second_[unit] * second_[unit]);
      last_[wide + unit] = clipped(second_[unit], -Network::largest_skip, Network::largest_skip);
    }
    std::copy_n(weights_ + layout_.third_biases + bucket * wide, wide, last_);
    add_wide_product(activations_, weights_ + third_weights(), last_);
#pragma GCC unroll 1
    for (int unit = 0; unit < wide; ++unit) last_[unit] = clipped(last_[unit]);
    const Floats* outputs = floats(weights_ + output_weights());
    return total_of(floats(last_)[0] * outputs[0] + floats(last_)[1] * outputs[1] + floats(last_)[2] * outputs[2]);
  }

  void backward(const float* __restrict units, float slope, float* __restrict gradient,
                float* __restrict slopes) const {
    const float* outputs = weights_ + output_weights();
    for (int at = 0; at < 3; ++at) floats(gradient + output_weights())[at] += slope * floats(last_)[at];
    alignas(64) float third[wide];
#pragma GCC unroll 1
    for (int unit = 0; unit < wide; ++unit)
      third[unit] = outputs[unit] * (last_[unit] * (1 - last_[unit]) > 0 ? slope : 0);
    for (int half = 0; half < 2; ++half) {
      const Floats part = floats(third)[half];
      floats(gradient + layout_.third_biases + bucket_ * wide)[half] += part;
      Floats* rows = floats(gradient + third_weights());
      for (int input = 0; input < wide; ++input) rows[2 * input + half] += activations_[input] * part;
    }

    alignas(64) float activations[wide]{};
    add_wide_product(third, &third_by_output_[bucket_ * wide * wide], activations);
    alignas(64) float second[narrow];
#pragma GCC unroll 1
    for (int unit = 0; unit < narrow; ++unit) {
      const float sum = second_[unit];
      second[unit] = activations[unit] * (sum * (1 - sum) > 0 ? 1.0F : 0.0F) +
                     activations[narrow + unit] * (std::abs(sum) < 1 ? 2 * square_size * sum : 0) +
                     outputs[wide + unit] * (std::abs(sum) < Network::largest_skip ? slope : 0);
    }
    const Floats second_slopes = *floats(second);
    *floats(gradient + layout_.second_biases + bucket_ * narrow) += second_slopes;
    Floats* rows = floats(gradient + second_weights());
#pragma GCC unroll 4
    for (int input = 0, end = width_; input < end; ++input) rows[input] += products_[input] * second_slopes;

    alignas(64) float products[xiangqi::NetworkShape::widest];
    for (int input = 0; input < width_; input += 64) {
      const float* column = &second_by_output_[bucket_ * narrow * width_ + input];
      Floats sums[4]{};
      for (int unit = 0; unit < narrow; ++unit, column += width_) {
        for (int part = 0; part < 4; ++part) sums[part] += second[unit] * floats(column)[part];
      }
      for (int part = 0; part < 4; ++part) floats(products + input)[part] = sums[part];
    }
    const int half = width_ / 2;
    for (int first = 0; first < 4 * half; first += half) {
      const float* own = units + first;
      const float* fellow = units + (first / half ^ 1) * half;
      const float* above = products + first / width_ * half;
      for (int at = 0; at < half; ++at)
        slopes[first + at] = fellow[at] * above[at] * (own[at] * (1 - own[at]) > 0 ? 1.0F : 0.0F);
    }
  }

 private:
  int second_weights() const { return layout_.second_weights + bucket_ * width_ * narrow; }
  int third_weights() const { return layout_.third_weights + bucket_ * wide * wide; }
  int output_weights() const { return layout_.output_weights + bucket_ * (wide + narrow); }

  AlignedVector<float> transposed(int first, int buckets, int inputs, int outputs) const {
    AlignedVector<float> columns(buckets * inputs * outputs);
    const float* next = weights_ + first;
    for (int bucket = 0; bucket < buckets; ++bucket) {
      for (int input = 0; input < inputs; ++input) {
        for (int output = 0; output < outputs; ++output)
          columns[(bucket * outputs + output) * inputs + input] = *next++;
      }
    }
    return columns;
  }

  static void add_wide_product(const float* inputs, const float* rows, float* sums) {
    Floats parts[4]{};
    for (int input = 0; input < wide; input += 2) {
      for (int part = 0; part < 4; ++part) parts[part] += inputs[input + part / 2] * floats(rows)[2 * input + part];
    }
    for (int half = 0; half < 2; ++half) floats(sums)[half] += parts[half] + parts[2 + half];
  }

  const float* weights_;
  FloatNetwork::Layout layout_;
  int width_;
  AlignedVector<float> second_by_output_;
  AlignedVector<float> third_by_output_;

  int bucket_ = 0;
  alignas(64) float products_[xiangqi::NetworkShape::widest]{};
  alignas(64) float second_[narrow]{};
  alignas(64) float activations_[wide]{};
  alignas(64) float last_[wide + narrow]{};  // the output's inputs
};

}  // namespace yueqi::training
