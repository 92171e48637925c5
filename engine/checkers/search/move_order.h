#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <span>

#include "engine/checkers/eval/classic.h"
#include "engine/checkers/rules/move_generation.h"

namespace yueqi::checkers {

// How each move of one side has fared in this search, from -range to range.
class History {
 public:
  static constexpr int range = 8192;

  int operator[](Move move) const { return scores_[slot(move)]; }
  void update(Move move, int bonus) {
    std::int16_t& score = scores_[slot(move)];
    score = static_cast<std::int16_t>(score + bonus - score * std::abs(bonus) / range);
  }

 private:
  static int slot(Move move) { return star.ordinal[origin(move)] * cell_count + star.ordinal[target(move)]; }

  std::array<std::int16_t, cell_count * cell_count> scores_{};
};

// Hands out the mover's moves, the highest policy first. Most nodes look at only a few, so it never sorts.
class MoveOrder {
 public:
  MoveOrder(const Position& position, const Rules& rules) : moves_(moves_of(position, rules, position.mover())) {
    if (moves_.empty()) moves_.push_back(Move::pass);
  }

  std::span<const Move> moves() const { return {moves_.begin(), moves_.end()}; }
  // To be filled before rank(), by rate() or by a network.
  std::span<int> logits() { return {keys_.data(), moves().size()}; }
  void rate(const Classic& classic, const Position& position);
  // Puts `first` ahead of all others if it is among the moves. `history` may be null.
  void rank(Move first, const History* history, int history_weight);

  // Move::none after the last.
  Move next() {
    int best = spent;
    for (int place = 0; place < moves_.size(); ++place) best = std::max(best, keys_[place]);
    if (best == spent) return Move::none;
    keys_[best & place_mask] = spent;
    policy_gap_ = std::max(0, top_logit_ - (best >> place_bits));
    return moves_[best & place_mask];
  }
  // How far the last move's policy logit fell short of the best.
  int policy_gap() const { return policy_gap_; }

 private:
  static constexpr int place_bits = 9;
  static constexpr int place_mask = (1 << place_bits) - 1;
  static constexpr int spent = INT32_MIN;

  MoveList moves_;
  std::array<int, most_moves> keys_;  // the policy logit, and after rank() the place as well
  int top_logit_ = 0;
  int policy_gap_ = 0;
};

}  // namespace yueqi::checkers
