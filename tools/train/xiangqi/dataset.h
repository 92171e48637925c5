#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <ostream>
#include <span>
#include <string>
#include <vector>

#include "engine/xiangqi/board/position.h"

namespace yueqi::training {

inline float sigmoid(float logit) { return 1 / (1 + std::exp(-logit)); }

// A quiet position and what to learn from it. Scores and results are for the side to move.
struct Sample {
  std::array<xiangqi::Square, 32> squares;  // by piece number less 16
  float target;                             // the expected result, from the score and the game's end
  std::int16_t score;
  std::uint8_t half_points;
  xiangqi::Side side_to_move;

  xiangqi::Position position() const;
};

struct Dataset {
  std::vector<Sample> training;
  std::vector<Sample> held_out;  // one game in fifty, whole
  std::uint64_t fingerprint = 0;
};

// What a position's target is made of.
struct Labelling {
  double result_share = 0.15;  // the part that is the game's result
  // The rest blends the scores from here to the game's end: each ply's counts this many times as much as the one
  // before.
  double lookahead = 0.7;
};

// The scale for which sigmoid(score / scale) predicts the results best.
double fit_score_scale(std::span<const Sample> samples);

// Leaves out positions in check, with a capture as the best move, with a decisive score, or late in a quiet spell.
// Each shard's scores are read on its own fitted scale, so data from different evaluators mix.
Dataset load_dataset(const std::vector<std::string>& paths, const Labelling& labelling, std::ostream& log);

}  // namespace yueqi::training
