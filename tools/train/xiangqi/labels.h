// Which positions of a game are learned from, and what their targets are.
#pragma once

#include <span>
#include <vector>

#include "tools/train/xiangqi/sample.h"
#include "tools/train/xiangqi/shard.h"

namespace yueqi::training {

// What a position's target is made of.
struct Labelling {
  double result_share = 0.15;  // the part that is the game's result
  // The rest blends the scores from here to the game's end: each ply's counts this many times as much as the one
  // before. With at most four attackers left, where plans are slow, it looks four times as far.
  double lookahead = 0.7;
  bool settles = false;  // keeps positions in check and before captures, which are then for a Settler
};

// Leaves out positions with a decisive score or late in a quiet spell, and as a rule those in check or with a capture
// as the best move. A score stands for the expected result sigmoid(score / scale).
void add_samples(const PlayedGame& played, const Labelling& labelling, double scale, std::vector<Sample>& samples);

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
