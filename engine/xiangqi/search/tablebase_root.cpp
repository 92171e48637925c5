#include "engine/xiangqi/search/tablebase_root.h"

namespace yueqi::xiangqi {

TablebaseRoot::TablebaseRoot(const Tablebases* tablebases, const Game& game, const Rules& rules,
                             const MoveList& allowed, int lines) {
  if (tablebases != nullptr && tablebases->may_have(game.position())) ranked_ = tablebases->rank_moves(game, rules);
  std::erase_if(ranked_, [&](const TableMove& move) { return !allowed.contains(move.move); });
  if (ranked_.empty()) moves_ = allowed;
  for (const TableMove& move : ranked_) {
    if (move.best || moves_.size() < std::max(lines, 1)) moves_.push_back(move.move);
  }
}

void TablebaseRoot::correct(std::vector<RootMove>& lines) const {
  if (ranked_.empty()) return;
  const auto entry_of = [&](const RootMove& line) { return std::ranges::find(ranked_, line.move, &TableMove::move); };
  for (RootMove& line : lines) {
    const TableMove& known = *entry_of(line);
    if (known.probe && !is_mate(line.score)) line.score = score_of(known.result, known.probe->dtm, 0);
  }
  std::ranges::stable_sort(lines, std::greater(),
                           [&](const RootMove& line) { return std::pair(entry_of(line)->best, line.score); });
}

}  // namespace yueqi::xiangqi
