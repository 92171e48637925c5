#pragma once

#include <algorithm>
#include <cassert>
#include <optional>

#include "engine/xiangqi/classic/classic.h"
#include "engine/xiangqi/nnue/accumulators.h"
#include "engine/xiangqi/nnue/flat_network.h"

namespace yueqi::xiangqi {

// Scores the positions along one line of play, by a network or, given none, by the classic terms.
class Evaluator {
 public:
  static constexpr int longest_line = 128;
  static constexpr int largest_score = 10000;

  explicit Evaluator(std::shared_ptr<const Network> network, Instructions instructions = best_instructions())
      : network_(std::move(network)) {
    if (network_ && !network_->flat) accumulators_.emplace(*network_, longest_line, instructions);
  }

  void reset(const Position& root) {
    ply_ = 0;
    if (network_) return;
    classic_.prepare(root);
    placement_sums_[0] = classic_.placement_sum(root);
  }

  // Call before making the move. A pass needs no call.
  void push(const Position& position, Move move) {
    ++ply_;
    if (!network_) placement_sums_[ply_] = placement_sums_[ply_ - 1] + classic_.placement_change(position, move);
  }
  void pop() { --ply_; }

  // Does ahead the part of assess() that seldom waits for memory, so that a hash table's entry can arrive meanwhile.
  void survey(const Position& position) {
    if (accumulators_) accumulators_->survey(ply_, position);
  }
  // For the side to move in `position`, the end of the line.
  Assessment assess(const Position& position) {
    Assessment found = accumulators_ ? accumulators_->assess(ply_, position)
                       : network_    ? Assessment{network_->flat->evaluate(position)}
                                     : Assessment{classic_.evaluate(position, placement_sums_[ply_])};
    assert(!is_spot_checked(position) || found.score == fresh_score(position));
    found.score = std::clamp(found.score, -largest_score, largest_score);
    return found;
  }
  int evaluate(const Position& position) { return assess(position).score; }

  // Both sides' attacks in `position`, the end of the line, if it has been surveyed; else null.
  const AttackMaps* known_attacks(const Position& position) const {
    return accumulators_ ? accumulators_->known_attacks(ply_, position) : nullptr;
  }

  // `moves` are all the quiet ones of `position`, the end of the line. The classic terms and flat networks give each 0.
  void find_policy(const Position& position, std::span<const Move> moves, int* policies) {
    if (!moves.empty() && accumulators_) return accumulators_->find_policy(ply_, position, moves, policies);
    std::fill_n(policies, moves.size(), 0);
  }

 private:
  // A fault in an accumulator is handed on to the next, so checking some finds it; checking all would be slow.
  static bool is_spot_checked(const Position& position) { return position.key() % 16 == 0; }
  int fresh_score(const Position& position) const;

  int ply_ = 0;
  std::shared_ptr<const Network> network_;
  std::optional<Accumulators> accumulators_;
  ClassicEvaluation classic_;
  std::array<int, longest_line + 1> placement_sums_{};
};

// One position's score, from scratch.
int evaluate(const Position& position, std::shared_ptr<const Network> network);

}  // namespace yueqi::xiangqi
