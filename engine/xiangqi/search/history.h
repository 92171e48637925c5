// What one search thread has learned about moves and about the evaluation's errors.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

#include "engine/xiangqi/search/threatened.h"

namespace yueqi::xiangqi {

// A running score that saturates: the nearer its limit, the less a bonus moves it.
class Tally {
 public:
  static constexpr int limit = 16384;

  operator int() const { return value_; }
  void add(int bonus) {
    bonus = std::clamp(bonus, -limit, limit);
    value_ += bonus - value_ * std::abs(bonus) / limit;
  }

 private:
  std::int16_t value_;
};

// By the placement that a move arrives at.
using PlacementTallies = std::array<Tally, placement_count>;

struct History {
  static constexpr int correction_size = 16384;
  // The row of `replies` that stands in where there is no earlier move.
  static constexpr int no_placement = placement_count;

  // Corrections go by three parts of the board, and by the last two moves.
  static constexpr int board_parts = 3;
  static constexpr int reply_part = board_parts;
  static constexpr int correction_parts = board_parts + 1;
  using Keys = std::uint32_t __attribute__((vector_size(4 * correction_parts)));

  // By side, then 16 * row + column of origin and destination, less the margins.
  std::array<std::array<std::array<Tally, 160>, 160>, 2> quiets;
  // By the placement of the move one or two plies earlier.
  std::array<PlacementTallies, placement_count + 1> replies;
  // By Threatened::passage().
  std::array<PlacementTallies, Threatened::levels * Threatened::levels> passages;
  std::array<PlacementTallies, kind_count> captures;
  // How far search results have lain from the evaluation, by side to move and one of the Keys.
  std::array<std::array<std::array<Tally, 2>, correction_size>, correction_parts> corrections;

  Tally& quiet(Side side, Move move) { return quiets[index(side)][index(move.from()) - 48][index(move.to()) - 48]; }
  Tally& correction(int part, const Keys& keys, Side side) {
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
  const Threatened* danger;

  // Both rows are seldom in the cache.
  void prefetch(Side side) const {
    constexpr int own_placements = placement_count / 2;
#pragma GCC unroll 11
    for (int placement = 0; placement < own_placements; placement += 64 / sizeof(Tally)) {
      __builtin_prefetch(&(*after_last_move)[index(side) * own_placements + placement]);
      __builtin_prefetch(&(*after_own_move)[index(side) * own_placements + placement]);
    }
  }

  // Needs no assessed danger.
  int score_by_moves(History& history, Side side, Move move, int placement) const {
    return history.quiet(side, move) + (*after_last_move)[placement] + (*after_own_move)[placement];
  }

  int score(History& history, Piece mover, Move move, int passage) const {
    const int placement = placement_of(mover, move.to());
    return score_by_moves(history, side_of(mover), move, placement) + history.passages[passage][placement];
  }

  void add(History& history, const Position& position, Move move, int bonus) const {
    const Piece mover = position.at(move.from());
    const int placement = placement_of(mover, move.to());
    history.quiet(position.side_to_move(), move).add(bonus);
    history.passages[danger->passage(mover, move)][placement].add(bonus);
    add_to_replies(placement, bonus);
  }

  void add_to_replies(int placement, int bonus) const {
    (*after_last_move)[placement].add(bonus);
    (*after_own_move)[placement].add(bonus);
  }
};

}  // namespace yueqi::xiangqi
