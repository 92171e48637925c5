#include "engine/xiangqi/nnue/flat_accumulators.h"

#include <algorithm>

namespace yueqi::xiangqi {
namespace {

bool changes_mirroring(Move king_move) { return (file_of(king_move.from()) > 4) != (file_of(king_move.to()) > 4); }

}  // namespace

FlatAccumulators::FlatAccumulators(const Network& network, int longest_line, Instructions instructions)
    : network_(network),
      width_(network.shape.width),
      kernels_(find_flat_kernels(width_, instructions).value()),
      sum_threats_(threat_summer(instructions)),
      accumulators_((longest_line + 1) * 2 * width_),
      steps_(longest_line + 1) {}

void FlatAccumulators::reset(const Position& root) {
  for (const Side side : both_sides)
    refresh(0, root, perspective_of(side, root.king(side), network_.shape.mirrors_by_king));
}

int FlatAccumulators::evaluate(int ply, const Position& position) {
  catch_up<Side::red>(ply, position);
  catch_up<Side::black>(ply, position);
  const Side us = position.side_to_move();
  const int bucket = bucket_of(position.pieces(), network_.shape.buckets);
  if (network_.shape.sees_threats) sum_threats_(position, network_.flat_threat_weights.data(), threats_);
  const std::int64_t hidden =
      kernels_.output(accumulator(ply, us), accumulator(ply, ~us), &network_.output_weights[bucket * 2 * width_],
                      threats_[index(us)].data(), threats_[index(~us)].data());
  const int linear = steps_[ply].linear[index(us)] - steps_[ply].linear[index(~us)] + network_.output_biases[bucket];
  constexpr int hidden_unit = Network::hidden_scale * Network::hidden_scale * Network::output_scale;
  return static_cast<int>(hidden * Network::score_per_logit / hidden_unit) + linear / Network::linear_scale;
}

template <Side side>
void FlatAccumulators::catch_up(int ply, const Position& position) {
  constexpr int ours = index(side);
  const bool mirrors = network_.shape.mirrors_by_king;
  const Perspective perspective = perspective_of(side, position.king(side), mirrors);
  int at = ply;
  for (; !steps_[at].ready[ours]; --at) {
    if (mirrors && steps_[at].mover == make_piece(side, Kind::king) && changes_mirroring(steps_[at].move)) {
      return refresh(ply, position, perspective);
    }
  }
  const auto& linear = network_.linear_weights;
  for (; at < ply; ++at) {
    Step& step = steps_[at + 1];
    const int added = perspective.feature(step.mover, step.move.to());
    const int removed = perspective.feature(step.mover, step.move.from());
    step.linear[ours] = steps_[at].linear[ours] + linear[added] - linear[removed];
    if (step.captured == Piece::none) {
      kernels_.move(accumulator(at + 1, side), accumulator(at, side), row(added), row(removed));
    } else {
      const int captured = perspective.feature(step.captured, step.move.to());
      step.linear[ours] -= linear[captured];
      kernels_.capture(accumulator(at + 1, side), accumulator(at, side), row(added), row(removed), row(captured));
    }
    step.ready[ours] = true;
  }
}

void FlatAccumulators::refresh(int ply, const Position& position, Perspective perspective) {
  std::int16_t* into = accumulator(ply, perspective.side);
  std::ranges::copy(network_.hidden_biases, into);
  int linear = 0;
  for (PieceSet left = position.pieces(); left != 0;) {
    const Piece piece = pop_piece(left);
    const int feature = perspective.feature(piece, position.square_of(piece));
    kernels_.add(into, row(feature));
    linear += network_.linear_weights[feature];
  }
  steps_[ply].linear[index(perspective.side)] = linear;
  steps_[ply].ready[index(perspective.side)] = true;
}

}  // namespace yueqi::xiangqi
