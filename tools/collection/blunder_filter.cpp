#include "tools/collection/blunder_filter.h"

#include <algorithm>

#include "engine/xiangqi/board/fen.h"
#include "engine/xiangqi/board/move_text.h"
#include "protocol/games/variant.h"

namespace yueqi {
namespace {

// Past this the game is decided, and a slower win is no blunder.
int bounded_value(const Score& score) {
  constexpr int decisive = 2000;
  if (score.mate_plies) return *score.mate_plies > 0 ? decisive : -decisive;
  return std::clamp(score.value, -decisive, decisive);
}

}  // namespace

BlunderFilter::BlunderFilter(std::uint64_t nodes, int margin, const RuleSettings& rules)
    : player_(make_player({}, {.use_vault = false, .rules = rules})), nodes_(nodes), margin_(margin), rules_(rules) {}

bool BlunderFilter::is_blunder(const xiangqi::Position& position, xiangqi::Move move) {
  if (std::string fen = to_fen(position); fen != fen_) {
    fen_ = std::move(fen);
    best_by_nodes_.clear();
  }
  return falls_short(to_text(move), nodes_) && falls_short(to_text(move), 20 * nodes_);
}

bool BlunderFilter::falls_short(const std::string& move, std::uint64_t nodes) {
  if (!best_by_nodes_.contains(nodes)) best_by_nodes_[nodes] = search(nodes, {});
  const Line& best = best_by_nodes_[nodes];
  return best.moves.front() != move &&
         bounded_value(best.score) - bounded_value(search(nodes, {move}).score) >= margin_;
}

Line BlunderFilter::search(std::uint64_t nodes, std::vector<std::string> only_moves) {
  SearchControl control;
  return player_
      ->search(*referee_at({}, {fen_, {}}, rules_), {.nodes = nodes, .search_moves = std::move(only_moves)}, control,
               {})
      .lines.at(0);
}

}  // namespace yueqi
