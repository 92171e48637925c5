#include "engine/xiangqi/search/evaluator.h"

#include <algorithm>

namespace yueqi::xiangqi {
namespace {

bool changes_mirroring(Move king_move) { return (file_of(king_move.from()) > 4) != (file_of(king_move.to()) > 4); }

}  // namespace

Evaluator::Evaluator(std::shared_ptr<const Network> network, Instructions instructions) : network_(std::move(network)) {
  if (!network_) return;
  width_ = network_->shape.width;
  kernels_ = find_kernels(width_, instructions).value();
  if (network_->shape.sees_relations) sum_relations_ = relation_summer(instructions);
  sums_.resize(steps_.size() * 2 * width_);
}

void Evaluator::reset(const Position& root) {
  top_ = 0;
  if (network_) {
    for (const Side side : both_sides) recompute(root, view_of(side, root.king(side), network_->shape.mirrors_by_king));
  } else {
    classic_.prepare(root);
    steps_[0].linear[0] = classic_.placement_sum(root);
    steps_[0].ready[0] = true;
  }
}

int Evaluator::evaluate(const Position& position) {
  return std::clamp(network_ ? network_score(position) : classic_score(position), -largest_score, largest_score);
}

int Evaluator::classic_score(const Position& position) {
  int at = top_;
  while (!steps_[at].ready[0]) --at;
  for (; at < top_; ++at) {
    Step& step = steps_[at + 1];
    step.linear[0] = steps_[at].linear[0] + classic_.placement_value(step.mover, step.move.to()) -
                     classic_.placement_value(step.mover, step.move.from());
    if (step.captured != Piece::none) step.linear[0] -= classic_.placement_value(step.captured, step.move.to());
    step.ready[0] = true;
  }
  return classic_.evaluate(position, steps_[top_].linear[0]);
}

int Evaluator::network_score(const Position& position) {
  catch_up<Side::red>(position);
  catch_up<Side::black>(position);
  const Side us = position.side_to_move();
  const int bucket = bucket_of(position.pieces(), network_->shape.buckets);
  if (sum_relations_ != nullptr) sum_relations_(position, network_->relation_weights.data(), relations_);
  const std::int64_t hidden =
      kernels_.output(sums(top_, us), sums(top_, ~us), &network_->output_weights[bucket * 2 * width_],
                      relations_[index(us)].data(), relations_[index(~us)].data());
  const int linear = steps_[top_].linear[index(us)] - steps_[top_].linear[index(~us)] + network_->output_biases[bucket];
  constexpr int hidden_unit = Network::hidden_scale * Network::hidden_scale * Network::output_scale;
  return static_cast<int>(hidden * Network::score_per_logit / hidden_unit) + linear / Network::linear_scale;
}

template <Side side>
void Evaluator::catch_up(const Position& position) {
  constexpr int slot = index(side);
  const bool mirrors = network_->shape.mirrors_by_king;
  const View view = view_of(side, position.king(side), mirrors);
  int at = top_;
  for (; !steps_[at].ready[slot]; --at) {
    if (mirrors && steps_[at].mover == make_piece(side, Kind::king) && changes_mirroring(steps_[at].move)) {
      return recompute(position, view);
    }
  }
  const auto& linear = network_->linear_weights;
  for (; at < top_; ++at) {
    Step& step = steps_[at + 1];
    const int added = view.feature(step.mover, step.move.to());
    const int removed = view.feature(step.mover, step.move.from());
    step.linear[slot] = steps_[at].linear[slot] + linear[added] - linear[removed];
    if (step.captured == Piece::none) {
      kernels_.move(sums(at + 1, side), sums(at, side), row(added), row(removed));
    } else {
      const int captured = view.feature(step.captured, step.move.to());
      step.linear[slot] -= linear[captured];
      kernels_.capture(sums(at + 1, side), sums(at, side), row(added), row(removed), row(captured));
    }
    step.ready[slot] = true;
  }
}

void Evaluator::recompute(const Position& position, View view) {
  std::int16_t* into = sums(top_, view.side);
  std::ranges::copy(network_->hidden_biases, into);
  int linear = 0;
  for (PieceSet left = position.pieces(); left != 0;) {
    const Piece piece = pop_piece(left);
    const int feature = view.feature(piece, position.square_of(piece));
    kernels_.add(into, row(feature));
    linear += network_->linear_weights[feature];
  }
  steps_[top_].linear[index(view.side)] = linear;
  steps_[top_].ready[index(view.side)] = true;
}

int evaluate(const Position& position, std::shared_ptr<const Network> network) {
  Evaluator evaluator(std::move(network));
  evaluator.reset(position);
  return evaluator.evaluate(position);
}

}  // namespace yueqi::xiangqi
