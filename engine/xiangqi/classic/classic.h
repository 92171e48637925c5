#pragma once

#include <array>
#include <cstdint>

#include "engine/xiangqi/board/position.h"
#include "engine/xiangqi/classic/classic_weights.h"

namespace yueqi::xiangqi {

// The hand-designed evaluation, with its weights blended once for the phase of the root position.
class ClassicEvaluation {
 public:
  // Each term's value for Red and for Black, in the order of term::all.
  using Breakdown = std::array<std::array<int, 2>, term::all.size()>;

  // The pre-evaluation.
  void prepare(const Position& root);

  // Material and piece squares, for Red. A search keeps this sum up to date with placement_change().
  int placement_sum(const Position& position) const;
  int placement_value(Piece piece, Square square) const { return placements_[placement_of(piece, square)]; }
  int placement_change(const Position& position, Move move) const {
    const Piece mover = position.at(move.from());
    const Piece captured = position.at(move.to());
    return placement_value(mover, move.to()) - placement_value(mover, move.from()) -
           (captured == Piece::none ? 0 : placement_value(captured, move.to()));
  }

  // For the side to move.
  int evaluate(const Position& position, int placement_sum) const;
  Breakdown breakdown(const Position& position) const;

 private:
  int phase_ = -1;
  std::array<std::int16_t, weight_count> weights_{};
  std::array<std::int16_t, placement_count> placements_{};
};

}  // namespace yueqi::xiangqi
