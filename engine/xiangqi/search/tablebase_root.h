// What the endgame tablebases decide about a search: its root moves and their scores.
#pragma once

#include <algorithm>
#include <vector>

#include "engine/xiangqi/search/root_move.h"
#include "engine/xiangqi/tablebase/tablebases.h"

namespace yueqi::xiangqi {

constexpr int score_of(TableResult result, int dtm, int ply) {
  return static_cast<int>(result) * (tablebase_win_score - ply - std::min(dtm, longest_table_mate));
}

class TablebaseRoot {
 public:
  // `tablebases` may be null.
  TablebaseRoot(const Tablebases* tablebases, const Game& game, const Rules& rules, const MoveList& allowed, int lines);

  // Those that keep the result and bring a win nearer, and the next best if there are to be more lines. Without a
  // table, all that are allowed.
  const MoveList& moves() const { return moves_; }
  int hits() const { return static_cast<int>(ranked_.size()); }
  // Gives each line the table's score, unless the search has found its mate, and puts the best first.
  void correct(std::vector<RootMove>& lines) const;

 private:
  std::vector<TableMove> ranked_;
  MoveList moves_;
};

}  // namespace yueqi::xiangqi
