// Inference for the networks of formats 1 and 2.
#pragma once

#include <vector>

#include "engine/xiangqi/nnue/flat_kernels.h"
#include "engine/xiangqi/nnue/network.h"

namespace yueqi::xiangqi {

// Moves are only noted as they are made; the accumulators catch up when a score is asked for.
class FlatAccumulators {
 public:
  // The network must outlive this.
  FlatAccumulators(const Network& network, int longest_line, Instructions instructions);

  void reset(const Position& root);
  // Call before making the move that leads to that ply.
  void note(int ply, const Position& position, Move move) {
    steps_[ply] = {move, position.at(move.from()), position.at(move.to()), {false, false}, {}};
  }
  // For the side to move.
  int evaluate(int ply, const Position& position);

 private:
  struct Step {
    Move move;
    Piece mover;
    Piece captured;
    std::array<bool, 2> ready;  // by perspective
    std::array<int, 2> linear;
  };

  template <Side side>
  void catch_up(int ply, const Position& position);
  void refresh(int ply, const Position& position, Perspective perspective);
  std::int16_t* accumulator(int ply, Side side) { return &accumulators_[(2 * ply + index(side)) * width_]; }
  FlatKernels::Row row(int feature) const { return &network_.feature_weights[feature * width_]; }

  const Network& network_;
  int width_;
  FlatKernels kernels_;
  ThreatSummer sum_threats_;
  FlatThreatSums threats_{};
  AlignedVector<std::int16_t> accumulators_;
  std::vector<Step> steps_;
};

}  // namespace yueqi::xiangqi
