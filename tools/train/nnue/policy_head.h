// One sample's way through the policy, which learns to foresee the move that was played.
#pragma once

#include "engine/simd/float_lanes.h"
#include "engine/xiangqi/board/move_generation.h"
#include "engine/xiangqi/nnue/move_features.h"
#include "tools/train/nnue/float_network.h"
#include "tools/train/nnue/input_changes.h"

namespace yueqi::training {

template <int lanes>
class PolicyHead {
  using L = Lanes<lanes>;
  using Floats = typename L::Floats;
  using MoveFeatures = xiangqi::MoveFeatures;
  static constexpr int vectors = MoveFeatures::inputs / lanes;

 public:
  explicit PolicyHead(const FloatNetwork& network)
      : first_(network.layout().policy_weights),
        weights_(network.parameters().data() + first_),
        half_(network.shape().width / 2) {}

  [[gnu::always_inline]] void list_moves(const InputFinder& finder, xiangqi::Move played) {
    const xiangqi::Position& position = finder.position();
    const xiangqi::QuietMoves quiets(position);
    const auto moves = quiets.all();
    count_ = static_cast<int>(moves.size());
    played_ = static_cast<int>(std::ranges::find(moves, played) - moves.begin());
    xiangqi::MoveDescriber describer(position, finder.attacks(), finder.movers_perspective());
    for (int at = 0; at < count_; ++at) features_[at] = describer.describe(moves[at]);
  }

  // `products` are the second layer's inputs.
  [[gnu::always_inline]] void forward(const float* products) {
    for (int at = 0; at < vectors; ++at) inputs_[at] = *L::floats(products + offset(at));
    const auto weighed = [&](int row, Floats even) {
      Floats odd{};
      for (int at = 0; at < vectors; at += 2) {
        even += inputs_[at] * L::floats(weights_ + row)[at];
        odd += inputs_[at + 1] * L::floats(weights_ + row)[at + 1];
      }
      return even + odd;
    };
    Floats leaving{};
    float best = -1e9F;
    for (int at = 0; at < count_; ++at) {
      const MoveFeatures& move = features_[at];
      if (at == 0 || move.leaving != features_[at - 1].leaving) leaving = weighed(move.leaving, Floats{});
      odds_[at] = L::total_of(weighed(move.arriving, leaving)) + weights_[move.step] + weights_[move.change];
      best = std::max(best, odds_[at]);
    }
    std::fill_n(odds_ + count_, lanes, -1e9F);
    Floats total{};
    for (int at = 0; at < count_; at += lanes) {
      // The exponential, as a 256th power.
      Floats power = 1 + (*L::floats(odds_ + at) - best) * (FloatNetwork::policy_gain / 256);
      power = power > 0.9F ? power : Floats{};
      for (int squaring = 0; squaring < 8; ++squaring) power *= power;
      total += *L::floats(odds_ + at) = power;
    }
    total_ = L::total_of(total);
  }

  // Adds the deltas of `weight` times the cross-entropy to `gradient`, and to `deltas` for the products. In the rows, a
  // few moves drawn by their chances stand for all; `luck`, from 0 to 1, draws them.
  [[gnu::always_inline]] void backward(float weight, float luck, float* gradient, float* deltas) const {
    constexpr int draws = 3;
    gradient += first_;
    Floats input_deltas[vectors]{};
    const auto add_rows = [&](const MoveFeatures& move, float delta) __attribute__((always_inline)) {
      for (const int row : {move.leaving, move.arriving}) {
        for (int at = 0; at < vectors; ++at) {
          input_deltas[at] += delta * L::floats(weights_ + row)[at];
          L::floats(gradient + row)[at] += delta * inputs_[at];
        }
      }
    };
    std::array<int, draws + 2> drawn{};
    const float per_odds = 1 / total_;
    float passed = luck;
    for (int at = 0; at < count_; ++at) {
      const float chance = odds_[at] * per_odds;
      const float delta = weight * (chance - static_cast<float>(at == played_));
      gradient[features_[at].step] += delta;
      gradient[features_[at].change] += delta;
      // Each whole number that `passed` reaches draws the move that took it there.
      drawn[static_cast<int>(passed)] = at;
      passed += draws * chance;
    }
    for (int draw = 0; draw < draws; ++draw) {
      if (draw > 0) drawn[draw] = std::max(drawn[draw], drawn[draw - 1]);
      add_rows(features_[drawn[draw]], weight / draws);
    }
    add_rows(features_[played_], -weight);
    for (int at = 0; at < vectors; ++at) *L::floats(deltas + offset(at)) += input_deltas[at];
  }

 private:
  // The inputs are the first of each perspective's products.
  int offset(int vector) const { return vector / (vectors / 2) * half_ + vector % (vectors / 2) * lanes; }

  int first_;
  const float* weights_;
  int half_;

  int count_ = 0;
  int played_ = 0;
  std::array<MoveFeatures, xiangqi::max_moves> features_{};
  Floats inputs_[vectors]{};
  float odds_[xiangqi::max_moves + lanes]{};
  float total_ = 0;
};

}  // namespace yueqi::training
