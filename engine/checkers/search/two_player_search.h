#pragma once

#include <array>
#include <optional>

#include "engine/checkers/eval/forecaster.h"
#include "engine/checkers/search/tree.h"

namespace yueqi::checkers {

// Principal-variation search for two armies.
class TwoPlayerSearch final : public Tree {
 public:
  explicit TwoPlayerSearch(Task& task);

  static constexpr int deepest_iteration = 64;

 private:
  struct Node {
    int depth;
    int alpha;
    int beta;
    int eval = 0;
    Move hash_move = Move::none;

    bool is_pv() const { return beta - alpha > 1; }
  };

  int search_below_root(int depth, int alpha, int beta) override { return -search(depth, -beta, -alpha); }
  int search(int depth, int alpha, int beta);
  int evaluate();
  std::optional<int> cut_by_lead(const Node& node);
  int search_moves(const Node& node);
  int search_move(const Node& node, Move move, int place, int policy_gap, int alpha);
  int quota_at(const Node& node) const;
  void learn(Move best, std::span<const Move> tried, int depth);

  // Entry n + 1 belongs to the mover at ply n, and entry 0 to the other army at the root.
  std::array<Network::Accumulator, most_plies + 2> accumulators_;
  std::array<Network::Hidden, most_plies + 1> hidden_;
  std::optional<Forecaster> forecaster_;  // in place of those two, for the multiplayer network
  std::array<History, 2> histories_;      // by the parity of the ply
};

}  // namespace yueqi::checkers
