#pragma once

#include <algorithm>
#include <cassert>

#include "engine/xiangqi/classic/classic.h"
#include "engine/xiangqi/nnue/nnue.h"

namespace yueqi::xiangqi {

// Scores the positions along one line of play, by a network or, given none, by the classic terms.
class Evaluator {
 public:
  static constexpr int longest_line = 128;
  static constexpr int largest_score = 10000;

  explicit Evaluator(std::shared_ptr<const Network> network, Instructions instructions = best_instructions()) {
    if (network) nnue_.emplace(std::move(network), longest_line, instructions);
  }

  void reset(const Position& root) {
    ply_ = 0;
    if (nnue_) return nnue_->reset(root);
    classic_.prepare(root);
    placement_sums_[0] = classic_.placement_sum(root);
  }

  // Call before making the move. A pass needs no call.
  void push(const Position& position, Move move) {
    ++ply_;
    if (nnue_) return nnue_->note(ply_, position, move);
    placement_sums_[ply_] = placement_sums_[ply_ - 1] + classic_.placement_change(position, move);
  }
  void pop() { --ply_; }

  // For the side to move in `position`, the end of the line.
  Assessment assess(const Position& position) {
    Assessment found =
        nnue_ ? nnue_->assess(ply_, position) : Assessment{classic_.evaluate(position, placement_sums_[ply_])};
    assert(!is_spot_checked(position) || found.score == fresh_score(position));
    found.score = std::clamp(found.score, -largest_score, largest_score);
    return found;
  }
  int evaluate(const Position& position) { return assess(position).score; }

  // Both sides' attacks in `position`, the end of the line, if scoring it has found them; else null.
  const AttackMaps* known_attacks(const Position& position) const {
    return nnue_ ? nnue_->known_attacks(ply_, position) : nullptr;
  }

  // `moves` are all the quiet ones of `position`, the end of the line. Only a network that guides the search rates any
  // of them other than 0.
  void rate(const Position& position, std::span<const Move> moves, std::int16_t* ratings) {
    if (!moves.empty() && nnue_ && nnue_->network()->shape.guides) return nnue_->rate(ply_, position, moves, ratings);
    std::fill_n(ratings, moves.size(), 0);
  }

 private:
  // A fault in an accumulator is handed on to the next, so checking some finds it; checking all would be slow.
  static bool is_spot_checked(const Position& position) { return position.key() % 16 == 0; }
  int fresh_score(const Position& position) const;

  int ply_ = 0;
  std::optional<Nnue> nnue_;
  ClassicEvaluation classic_;
  std::array<int, longest_line + 1> placement_sums_{};
};

// One position's score, from scratch.
int evaluate(const Position& position, std::shared_ptr<const Network> network);

}  // namespace yueqi::xiangqi
