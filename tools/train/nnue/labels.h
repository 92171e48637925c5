// Which positions of a game are learned from, and what their targets are.
#pragma once

#include <span>
#include <vector>

#include "engine/xiangqi/search/evaluator.h"
#include "tools/train/nnue/sample.h"

namespace yueqi::training {

// What a position's target is made of.
struct Labelling {
  double result_share = 0.04;  // the part that is the game's result
  // The rest is the TD(lambda) return of the scores from here on, and then the result: each ply's counts this many
  // times as much as the one before. With at most four attackers left, where plans are slow, it looks four times as
  // far.
  double lambda = 0.85;
  // Then this part of it is replaced by that network's own score, which has none of the new games' luck.
  double anchor = 0;
  std::shared_ptr<const xiangqi::Network> anchor_network;
};

// Leaves out positions in check, with a capture as the best move, with a decisive score, or late in a quiet spell. A
// score stands for the expected result sigmoid(score / scale). The return is made of the scores of `relabeller`, if
// there is one, and else of the players'. The anchor is left to anchor_targets().
void add_samples(const PlayedGame& played, const Labelling& labelling, double scale, std::vector<Sample>& samples,
                 xiangqi::Evaluator* relabeller = nullptr);

void anchor_targets(std::span<Sample> samples, const Labelling& labelling);

// How the games went on from each score.
class ScoreTally {
 public:
  void add(std::span<const Sample> samples) {
    for (const Sample& sample : samples) ++results_by_score_[sample.score + 32768][sample.half_points];
  }
  // The scale for which sigmoid(score / scale) predicts the results best.
  double fitted_scale() const;

 private:
  std::vector<std::array<int, Sample::no_result + 1>> results_by_score_{1 << 16};
};

}  // namespace yueqi::training
