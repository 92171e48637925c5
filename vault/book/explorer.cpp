#include "vault/book/explorer.h"

#include <algorithm>

namespace yueqi::vault {

std::vector<ExploredMove> explore(const Vault& vault, const Position& start, std::span<const Move> line) {
  Position position = start;
  for (const Move move : line) position.make(move);
  std::vector<Move> longer(line.begin(), line.end());
  longer.emplace_back();

  std::vector<ExploredMove> moves;
  double total = 0;
  for (const VaultMove& known : vault.probe(position)) {
    ExploredMove explored{known};
    if (!explored.is_twin) total += static_cast<double>(known.counts.frequency());
    const Counts& counts = known.counts;
    if (const double decided = 0.0 + counts.wins + counts.draws + counts.losses; decided > 0) {
      explored.results = {100.0 * counts.wins / decided, 100.0 * counts.draws / decided,
                          100.0 * counts.losses / decided};
    }
    longer.back() = known.move;
    explored.opening = opening_of(start, longer);
    moves.push_back(explored);
  }
  for (ExploredMove& move : moves)
    move.share = 100 * static_cast<double>(move.counts.frequency()) / std::max(total, 1.0);
  return moves;
}

}  // namespace yueqi::vault
