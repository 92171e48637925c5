// What one search thread has learned about moves and about the evaluation's errors.
#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>

#include "engine/xiangqi/rules/position.h"

namespace yueqi::xiangqi {

// A running score that saturates: the nearer its limit, the less a bonus moves it.
class Tally {
 public:
  static constexpr int limit = 16384;

  operator int() const { return value_; }
  void add(int bonus) { value_ += bonus - value_ * std::abs(bonus) / limit; }

 private:
  std::int16_t value_;
};

// By the placement that a move arrives at.
using PlacementTallies = std::array<Tally, placement_count>;

struct History {
  static constexpr int correction_size = 16384;
  // The row of `replies` that stands in where there is no earlier move.
  static constexpr int no_placement = placement_count;

  // By side, then 16 * row + column of origin and destination, less the margins.
  std::array<std::array<std::array<Tally, 160>, 160>, 2> quiets;
  // By the placement of the move one or two plies earlier.
  std::array<PlacementTallies, placement_count + 1> replies;
  std::array<PlacementTallies, kind_count> captures;
  // How far search results have lain from the evaluation, by side to move and a key of part of the board.
  std::array<std::array<std::array<Tally, 2>, correction_size>, 3> corrections;

  Tally& quiet(Side side, Move move) { return quiets[index(side)][index(move.from()) - 48][index(move.to()) - 48]; }
  Tally& correction(int part, const std::array<std::uint32_t, 3>& keys, Side side) {
    return corrections[part][keys[part] % correction_size][index(side)];
  }
  Tally& capture(const Position& position, Move move) {
    return captures[index(kind_of(position.at(move.to())))][placement_of(position.at(move.from()), move.to())];
  }
};

// The history that applies to the quiet moves of one node.
struct QuietContext {
  PlacementTallies* after_last_move;
  PlacementTallies* after_own_move;

  int score(History& history, const Position& position, Move move) const {
    const int placement = placement_of(position.at(move.from()), move.to());
    return history.quiet(position.side_to_move(), move) + (*after_last_move)[placement] + (*after_own_move)[placement];
  }

  void add(History& history, const Position& position, Move move, int bonus) const {
    const int placement = placement_of(position.at(move.from()), move.to());
    history.quiet(position.side_to_move(), move).add(bonus);
    (*after_last_move)[placement].add(bonus);
    (*after_own_move)[placement].add(bonus);
  }
};

}  // namespace yueqi::xiangqi
