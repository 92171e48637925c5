#include "protocol/games/table_mate.h"

#include <algorithm>

namespace yueqi::xiangqi {

std::optional<std::vector<Move>> table_mate(const Tablebases& tablebases, Game game, const MoveList& moves,
                                            const Rules& rules, int most_plies) {
  std::vector<TableMove> ranked = tablebases.rank_moves(game, rules);
  std::erase_if(ranked, [&](const TableMove& known) { return !moves.contains(known.move); });
  if (ranked.empty()) return std::nullopt;
  const auto may_mate = [&](const TableMove& known) {
    if (!known.probe) return true;
    return known.probe->result == TableResult::win && (known.probe->dtm <= most_plies || !known.probe->exact_dtm);
  };
  std::vector<Move> line;
  if (std::ranges::none_of(ranked, may_mate)) return line;
  const std::optional<TableProbe> best = ranked[0].probe;
  if (!best || !best->exact_dtm || !may_mate(ranked[0])) return std::nullopt;

  // The game's repetitions and its no-capture count can lead the tables off the shortest way.
  for (int left = best->dtm; left > 0; --left) {
    if (ranked.empty() || !ranked[0].probe || ranked[0].probe->dtm != left) return std::nullopt;
    if (ranked[0].result != ranked[0].probe->result) return std::nullopt;
    line.push_back(ranked[0].move);
    game.make(ranked[0].move);
    ranked = tablebases.rank_moves(game, rules);
  }
  return judge(game, rules).is_mate() ? std::optional(line) : std::nullopt;
}

}  // namespace yueqi::xiangqi
