#include "tools/train/xiangqi/float_network.h"

#include <algorithm>

#include "engine/simd/vectorised.h"
#include "engine/xiangqi/classic/classic_weights.h"

namespace yueqi::training {
namespace {

using namespace xiangqi;

constexpr float weight_limit = 1.98F;
constexpr int widest = 512;

// A kind's placements are numbered in a row.
constexpr std::array<int, kind_count> placements_of_kind = [] {
  std::array<int, kind_count> counts{};
  for (int kind = 0; kind < kind_count; ++kind) {
    for (int point = 0; point < point_count; ++point) {
      counts[kind] += may_stand_on(Side::red, static_cast<Kind>(kind), square_at(point));
    }
  }
  return counts;
}();

// Eight floats that the compiler keeps in one or two registers. Eight of these make a block of hidden units.
using Lanes = float __attribute__((vector_size(32), aligned(4), may_alias));
constexpr int block = 64;
constexpr int relation_parts = relation_width / 8;

Lanes* lanes(float* values) { return reinterpret_cast<Lanes*>(values); }
const Lanes* lanes(const float* values) { return reinterpret_cast<const Lanes*>(values); }

// Moves each row by that share of the way to the rows' mean.
void draw_together(std::span<float> rows, int width, float share) {
  std::array<float, widest> mean{};
  const float part = static_cast<float>(width) / static_cast<float>(rows.size());
  for (std::size_t row = 0; row < rows.size(); row += width) {
    for (int unit = 0; unit < width; ++unit) mean[unit] += part * rows[row + unit];
  }
  for (std::size_t row = 0; row < rows.size(); row += width) {
    for (int unit = 0; unit < width; ++unit) rows[row + unit] += share * (mean[unit] - rows[row + unit]);
  }
}

}  // namespace

// What the backward pass needs from the forward one. The mover's view comes first.
struct FloatNetwork::Pass {
  std::array<std::array<int, 32>, 2> features;
  int pieces;
  int bucket;
  Relations relations;
  alignas(64) std::array<std::array<float, widest>, 2> clipped;
};

FloatNetwork::FloatNetwork(const NetworkShape& shape)
    : shape_(shape),
      hidden_biases_(feature_count * shape.width),
      output_weights_(hidden_biases_ + shape.width),
      output_biases_(output_weights_ + shape.buckets * 2 * shape.width),
      linear_weights_(output_biases_ + shape.buckets),
      relation_weights_((linear_weights_ + feature_count + 15) / 16 * 16) {
  shape.validate();
  parameters_.resize(shape.sees_relations ? relation_weights_ + relation_count * 2 * relation_width
                                          : linear_weights_ + feature_count);
}

FloatNetwork::FloatNetwork(const NetworkShape& shape, Random& random) : FloatNetwork(shape) {
  const auto noise = [&](double size) { return static_cast<float>((2 * random.fraction() - 1) * size); };
  for (int at = 0; at < hidden_biases_; ++at) parameters_[at] = noise(0.08);
  for (int unit = 0; unit < shape.width; ++unit) parameters_[hidden_biases_ + unit] = 0.15F;
  for (int unit = 0; unit < 2 * shape.width; ++unit) {
    const float weight = noise(1 / std::sqrt(shape.width));
    for (int bucket = 0; bucket < shape.buckets; ++bucket) {
      parameters_[output_weights_ + bucket * 2 * shape.width + unit] = weight;
    }
  }
  for (int kind = 0; kind < kind_count; ++kind) {
    const Piece piece = make_piece(Side::red, static_cast<Kind>(kind));
    const float value = static_cast<float>(classic_weights[term::material[kind]].ending) / Network::score_per_logit;
    for (int point = 0; point < point_count; ++point) {
      if (!may_stand_on(Side::red, kind_of(piece), square_at(point))) continue;
      parameters_[linear_weights_ + placement_of(piece, square_at(point))] = value;
    }
  }
}

// Calls visit(the network's array, its offset in parameters_, what 1.0 is in it).
template <typename AnyNetwork, typename Visitor>
void FloatNetwork::pair_arrays(AnyNetwork& network, const Visitor& visit) const {
  constexpr float logit_scale = Network::score_per_logit * Network::linear_scale;
  visit(network.feature_weights, 0, Network::hidden_scale);
  visit(network.hidden_biases, hidden_biases_, Network::hidden_scale);
  visit(network.output_weights, output_weights_, Network::output_scale);
  visit(network.output_biases, output_biases_, logit_scale);
  visit(network.linear_weights, linear_weights_, logit_scale);
  visit(network.relation_weights, relation_weights_, Network::hidden_scale);
}

FloatNetwork::FloatNetwork(const Network& network) : FloatNetwork(network.shape) {
  pair_arrays(network, [&](const auto& values, int offset, float scale) {
    for (const auto value : values) parameters_[offset++] = static_cast<float>(value) / scale;
  });
}

Network FloatNetwork::quantised() const {
  Network network(shape_);
  pair_arrays(network, [&](auto& values, int offset, float scale) {
    for (auto& value : values) value = std::lround(parameters_[offset++] * scale);
  });
  return network;
}

float FloatNetwork::forward(const Sample& sample, bool mirror, Pass& pass) const {
  const auto square_of = [&](Piece piece) {
    const Square square = sample.squares[index(piece) - 16];
    return mirror ? mirrored(square) : square;
  };
  PieceSet pieces = 0;
  for (int slot = 0; slot < 32; ++slot) pieces |= PieceSet{sample.squares[slot] != Square::none} << (16 + slot);
  pass.pieces = count_of(pieces);
  pass.bucket = bucket_of(pieces, shape_.buckets);
  pass.relations.size = 0;
  if (shape_.sees_relations) list_relations(sample.position(), pass.relations);

  const int width = shape_.width;
  const float* weights = parameters_.data();
  float logit = weights[output_biases_ + pass.bucket];
  Lanes output{};
  for (const int turn : {0, 1}) {
    const Side side = turn == 0 ? sample.side_to_move : ~sample.side_to_move;
    const View view = view_of(side, square_of(make_piece(side, Kind::king)), shape_.mirrors_by_king);
    const auto features = std::span(pass.features[turn]).first(pass.pieces);
    PieceSet left = pieces;
    for (int& feature : features) {
      const Piece piece = pop_piece(left);
      feature = view.feature(piece, square_of(piece));
      logit += (turn == 0 ? 1.0F : -1.0F) * weights[linear_weights_ + feature];
    }
    for (int unit = 0; unit < width; unit += block) {
      Lanes sums[8];
      for (int part = 0; part < 8; ++part) sums[part] = lanes(weights + hidden_biases_ + unit)[part];
      for (const int feature : features) {
        for (int part = 0; part < 8; ++part) sums[part] += lanes(weights + feature * width + unit)[part];
      }
      for (const int row : pass.relations.rows().first(unit == 0 ? pass.relations.size : 0)) {
        const float* added = weights + relation_weights_ + (row ^ turn) * relation_width;
        for (int part = 0; part < relation_parts; ++part) sums[part] += lanes(added)[part];
      }
      for (int part = 0; part < 8; ++part) {
        Lanes clipped = sums[part] > 0 ? sums[part] : Lanes{};
        clipped = clipped < 1 ? clipped : Lanes{} + 1;
        lanes(&pass.clipped[turn][unit])[part] = clipped;
        output += clipped * clipped * lanes(weights + output_weights_ + (2 * pass.bucket + turn) * width + unit)[part];
      }
    }
  }
  for (int lane = 0; lane < 8; ++lane) logit += output[lane];
  return logit;
}

void FloatNetwork::backward(Pass& pass, float slope, float* gradient) const {
  const int width = shape_.width;
  gradient[output_biases_ + pass.bucket] += slope;
  for (const int turn : {0, 1}) {
    const auto features = std::span(pass.features[turn]).first(pass.pieces);
    for (const int feature : features) gradient[linear_weights_ + feature] += turn == 0 ? slope : -slope;
    for (int unit = 0; unit < width; unit += block) {
      const int outputs = output_weights_ + (2 * pass.bucket + turn) * width + unit;
      Lanes slopes[8];
      for (int part = 0; part < 8; ++part) {
        const Lanes clipped = lanes(&pass.clipped[turn][unit])[part];
        lanes(gradient + outputs)[part] += slope * clipped * clipped;
        slopes[part] = clipped < 1 ? 2 * slope * clipped * lanes(&parameters_[outputs])[part] : Lanes{};
        lanes(gradient + hidden_biases_ + unit)[part] += slopes[part];
      }
      for (const int feature : features) {
        for (int part = 0; part < 8; ++part) lanes(gradient + feature * width + unit)[part] += slopes[part];
      }
      for (const int row : pass.relations.rows().first(unit == 0 ? pass.relations.size : 0)) {
        float* added = gradient + relation_weights_ + (row ^ turn) * relation_width;
        for (int part = 0; part < relation_parts; ++part) lanes(added)[part] += slopes[part];
      }
    }
  }
}

float FloatNetwork::logit(const Sample& sample) const {
  Pass pass;
  return forward(sample, false, pass);
}

double FloatNetwork::learn(std::span<const Sample> samples, std::span<float> gradient) const {
  return vectorised([&] {
    Pass pass;
    double loss = 0;
    for (std::size_t at = 0; at < samples.size(); ++at) {
      const float expected = sigmoid(forward(samples[at], at % 2 == 1, pass));
      const float error = expected - samples[at].target;
      backward(pass, 2 * error * expected * (1 - expected), gradient.data());
      loss += error * error;
    }
    return loss;
  });
}

void FloatNetwork::decay_and_clip(float share) {
  const auto shrink = [](std::span<float> weights, float kept) {
    for (float& weight : weights) {
      weight = std::min(std::max(weight * kept, -weight_limit), weight_limit);
      // A dead unit's weights would otherwise decay into slow denormal numbers.
      weight = std::abs(weight) < 1e-9F ? 0 : weight;
    }
  };
  // What a piece is worth anywhere is well known; what one point adds to that rests on few games.
  int first = 0;
  for (int type = 0; type < type_count; ++type) {
    const int size = placements_of_kind[type % kind_count] * shape_.width;
    draw_together(parameters().subspan(first, size), shape_.width, 2.5F * share);
    first += size;
  }
  shrink(parameters().first(output_biases_), 1 - share / 10);
  // Most relations are rare, and would learn their few games by heart.
  if (shape_.sees_relations) shrink(parameters().subspan(relation_weights_), 1 - 4 * share);
}

void FloatNetwork::round_output_weights() {
  for (int at = output_weights_; at < output_biases_; ++at) {
    parameters_[at] = std::round(parameters_[at] * Network::output_scale) / Network::output_scale;
  }
}

}  // namespace yueqi::training
