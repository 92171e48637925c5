#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "engine/xiangqi/classic/classic.h"
#include "engine/xiangqi/nnue/kernels.h"
#include "engine/xiangqi/nnue/network.h"

namespace yueqi::xiangqi {

// Scores the positions along one line of play, by a network or, given none, by the classic terms. Moves are only
// noted as they are made; their sums are brought up to date when a score is asked for.
class Evaluator {
 public:
  static constexpr int longest_line = 128;
  static constexpr int largest_score = 10000;

  explicit Evaluator(std::shared_ptr<const Network> network, Instructions instructions = best_instructions());

  void reset(const Position& root);

  // Call before making the move. A pass needs no call.
  void push(const Position& position, Move move) {
    Step& step = steps_[++top_];
    step.move = move;
    step.mover = position.at(move.from());
    step.captured = position.at(move.to());
    step.ready = {false, false};
  }
  void pop() { --top_; }

  // For the side to move in `position`, the end of the line.
  int evaluate(const Position& position);

 private:
  struct Step {
    Move move;
    Piece mover;
    Piece captured;
    std::array<bool, 2> ready;  // by view; the classic evaluation uses Red's
    std::array<int, 2> linear;
  };

  int classic_score(const Position& position);
  int network_score(const Position& position);
  template <Side side>
  void catch_up(const Position& position);
  void recompute(const Position& position, View view);

  std::int16_t* sums(int step, Side side) { return &sums_[(2 * step + index(side)) * width_]; }
  Kernels::Row row(int feature) const { return &network_->feature_weights[feature * width_]; }

  std::shared_ptr<const Network> network_;
  int width_ = 0;
  int top_ = 0;
  Kernels kernels_{};
  RelationSummer sum_relations_ = nullptr;
  RelationSums relations_{};
  AlignedVector<std::int16_t> sums_;
  std::array<Step, longest_line + 1> steps_{};
  ClassicEvaluation classic_;
};

// One position's score, from scratch.
int evaluate(const Position& position, std::shared_ptr<const Network> network);

}  // namespace yueqi::xiangqi
