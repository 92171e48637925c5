// Play below full strength: a short look ahead, a loose choice among the best few moves and, at the lowest levels,
// the beginner's habit of overlooking the reply.
#pragma once

#include "engine/base/random.h"
#include "engine/xiangqi/search/searcher.h"

namespace yueqi::xiangqi {

class Level {
 public:
  // From 0 to 19.
  explicit Level(int number);

  Limits narrowed(Limits limits) const;

  // Moves the line to play to the front of a search made under narrowed() limits.
  void choose(SearchResult& result, const Position& position, const MoveList& moves, Random& random) const;

 private:
  double skill_;  // 0 is the weakest; each 1 more searches 1.45 times the nodes
};

}  // namespace yueqi::xiangqi
