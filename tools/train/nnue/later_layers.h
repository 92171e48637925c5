// One sample's way through the layers after the accumulators, forwards and backwards.
#pragma once

#include <algorithm>
#include <array>

#include "engine/simd/float_lanes.h"
#include "tools/train/nnue/float_network.h"

namespace yueqi::training {

inline float clipped(float value, float least = 0, float most = 1) { return std::min(std::max(value, least), most); }

// Adds to the gradient of a layer's weights for several samples at once, which saves most of its loads and stores.
template <int lanes, int outputs>
class LayerGradient {
  using L = Lanes<lanes>;
  using Floats = typename L::Floats;

 public:
  [[gnu::always_inline]] void add(float* gradient, int input_count, const float* inputs, const float* deltas) {
    if (gradient != gradient_ || waiting_ == most_waiting) flush();
    gradient_ = gradient;
    input_count_ = input_count;
    for (int at = 0; at < input_count / lanes; ++at) L::floats(inputs_[waiting_])[at] = L::floats(inputs)[at];
    std::copy_n(deltas, outputs, deltas_[waiting_++]);
  }

  [[gnu::always_inline]] void flush() {
    if (waiting_ == 0) return;
    for (; waiting_ < most_waiting; ++waiting_) std::fill_n(deltas_[waiting_], outputs, 0.0F);
    // A cache line of each row at a time.
    constexpr int parts = 16 / lanes;
    for (int first = 0; first < outputs; first += 16) {
      Floats deltas[most_waiting][parts];
      for (int sample = 0; sample < most_waiting; ++sample) {
        for (int part = 0; part < parts; ++part) deltas[sample][part] = L::floats(deltas_[sample] + first)[part];
      }
      Floats* row = L::floats(gradient_ + first);
      for (int input = 0, end = input_count_; input < end; ++input, row += outputs / lanes) {
        Floats sums[parts];
        for (int part = 0; part < parts; ++part) sums[part] = row[part];
        for (int sample = 0; sample < most_waiting; ++sample) {
          for (int part = 0; part < parts; ++part) sums[part] += inputs_[sample][input] * deltas[sample][part];
        }
        for (int part = 0; part < parts; ++part) row[part] = sums[part];
      }
    }
    waiting_ = 0;
  }

 private:
  static constexpr int most_waiting = 6;

  // The padding keeps the samples' inputs out of one another's cache sets.
  alignas(64) float inputs_[most_waiting][xiangqi::NetworkShape::widest + 16]{};
  alignas(64) float deltas_[most_waiting][outputs]{};
  float* gradient_ = nullptr;
  int input_count_ = 0;
  int waiting_ = 0;
};

// `units` holds the mover's clipped accumulator and then the other side's. backward() follows forward(), adds to
// `gradient` (laid out as the parameters are) and gives the deltas of the unclipped accumulators.
template <int lanes>
class LaterLayers {
  using L = Lanes<lanes>;
  using Floats = typename L::Floats;
  using Network = xiangqi::Network;
  static constexpr int narrow = Network::second_width;
  static constexpr int wide = Network::third_width;
  static constexpr float square_size = static_cast<float>(Network::square_scale) / Network::byte_scale;
  static_assert(narrow == 16 && wide == 32);

 public:
  explicit LaterLayers(const FloatNetwork& network)
      : weights_(network.parameters().data()),
        layout_(network.layout()),
        width_(network.shape().width),
        second_by_output_(transposed(layout_.second_weights, network.shape().buckets, width_, narrow)),
        third_by_output_(transposed(layout_.third_weights, network.shape().buckets, wide, wide)) {}

  [[gnu::always_inline]] float forward(const float* units, int bucket) {
    bucket_ = bucket;
    for (int at = 0, half = width_ / (2 * lanes); at < half; ++at) {
      L::floats(products_)[at] = L::floats(units)[at] * L::floats(units)[half + at];
      L::floats(products_)[half + at] = L::floats(units)[2 * half + at] * L::floats(units)[3 * half + at];
    }
    std::copy_n(weights_ + layout_.second_biases + bucket * narrow, narrow, second_);
    add_product<narrow>(products_, width_, weights_ + second_weights(), narrow, second_);
#pragma GCC unroll 1
    for (int unit = 0; unit < narrow; ++unit) {
      activations_[unit] = clipped(second_[unit]);
      activations_[narrow + unit] = square_size * clipped(second_[unit] * second_[unit]);
      last_[wide + unit] = clipped(second_[unit], -Network::largest_skip, Network::largest_skip);
    }
    std::copy_n(weights_ + layout_.third_biases + bucket * wide, wide, last_);
    add_product<wide>(activations_, wide, weights_ + third_weights(), wide, last_);
#pragma GCC unroll 1
    for (int unit = 0; unit < wide; ++unit) last_[unit] = clipped(last_[unit]);
    std::fill_n(last_deltas_, wide + narrow, 0.0F);
    std::fill_n(product_deltas_, width_, 0.0F);
    return output(layout_.output_weights);
  }

  // Between forward() and backward(), the predicted error and the policy add their gradients.
  float error_logarithm() const { return output(layout_.error_weights) + weights_[layout_.error_biases + bucket_]; }
  void add_error_gradient(float delta, float* gradient) {
    add_output_gradient(layout_.error_weights, delta, gradient);
    gradient[layout_.error_biases + bucket_] += delta;
  }
  const float* products() const { return products_; }
  float* product_deltas() { return product_deltas_; }

  [[gnu::always_inline]] void backward(const float* __restrict units, float delta, float* __restrict gradient,
                                       float* __restrict deltas) {
    add_output_gradient(layout_.output_weights, delta, gradient);
    alignas(64) float third[wide];
#pragma GCC unroll 1
    for (int unit = 0; unit < wide; ++unit)
      third[unit] = last_deltas_[unit] * (last_[unit] * (1 - last_[unit]) > 0 ? 1.0F : 0.0F);
    L::add(gradient + layout_.third_biases + bucket_ * wide, 1, third, wide);
    third_gradient_.add(gradient + third_weights(), wide, activations_, third);

    alignas(64) float activations[wide]{};
    add_product<wide>(third, wide, &third_by_output_[bucket_ * wide * wide], wide, activations);
    alignas(64) float second[narrow];
#pragma GCC unroll 1
    for (int unit = 0; unit < narrow; ++unit) {
      const float sum = second_[unit];
      second[unit] = activations[unit] * (sum * (1 - sum) > 0 ? 1.0F : 0.0F) +
                     activations[narrow + unit] * (std::abs(sum) < 1 ? 2 * square_size * sum : 0) +
                     last_deltas_[wide + unit] * (std::abs(sum) < Network::largest_skip ? 1.0F : 0.0F);
    }
    L::add(gradient + layout_.second_biases + bucket_ * narrow, 1, second, narrow);
    second_gradient_.add(gradient + second_weights(), width_, products_, second);

    float* products = product_deltas_;
    for (int input = 0; input < width_; input += 8 * lanes) {
      add_product<8 * lanes>(second, narrow, &second_by_output_[bucket_ * narrow * width_ + input], width_,
                             products + input);
    }
    const int half = width_ / 2;
    for (int first = 0; first < 4 * half; first += half) {
      const float* own = units + first;
      const float* fellow = units + (first / half ^ 1) * half;
      const float* above = products + first / width_ * half;
      for (int at = 0; at < half; ++at)
        deltas[first + at] = fellow[at] * above[at] * (own[at] * (1 - own[at]) > 0 ? 1.0F : 0.0F);
    }
  }

  // Call after the last backward().
  void finish() {
    second_gradient_.flush();
    third_gradient_.flush();
  }

 private:
  [[gnu::always_inline]] float output(int first) const {
    return L::dot(last_, weights_ + first + bucket_ * (wide + narrow), wide + narrow);
  }
  [[gnu::always_inline]] void add_output_gradient(int first, float delta, float* gradient) {
    first += bucket_ * (wide + narrow);
    L::add(gradient + first, delta, last_, wide + narrow);
    L::add(last_deltas_, delta, weights_ + first, wide + narrow);
  }

  int second_weights() const { return layout_.second_weights + bucket_ * width_ * narrow; }
  int third_weights() const { return layout_.third_weights + bucket_ * wide * wide; }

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

  // Adds each input times the first `outputs` of its row. Eight running sums hide the time that an addition takes.
  template <int outputs>
  [[gnu::always_inline]] static void add_product(const float* inputs, int count, const float* rows, int stride,
                                                 float* sums) {
    constexpr int per_row = outputs / lanes;
    constexpr int together = 8 / per_row;
    Floats parts[8]{};
    for (int input = 0; input < count; input += together) {
      for (int part = 0; part < 8; ++part) {
        const int row = input + part / per_row;
        parts[part] += inputs[row] * L::floats(rows + row * stride)[part % per_row];
      }
    }
    for (int part = per_row; part < 8; ++part) parts[part % per_row] += parts[part];
    for (int part = 0; part < per_row; ++part) L::floats(sums)[part] += parts[part];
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
  alignas(64) float last_deltas_[wide + narrow]{};
  alignas(64) float product_deltas_[xiangqi::NetworkShape::widest]{};
  LayerGradient<lanes, narrow> second_gradient_;
  LayerGradient<lanes, wide> third_gradient_;
};

}  // namespace yueqi::training
