// Play below full strength. A level errs as people do: it looks only a little way ahead, and leans towards the moves
// that come to mind first, which are those that the network's policy favours.
#pragma once

#include <vector>

#include "engine/base/random.h"
#include "engine/xiangqi/search/searcher.h"

namespace yueqi::xiangqi {

class Level {
 public:
  explicit Level(int elo);

  Limits narrowed(Limits limits) const;
  // For Searcher::search(). With them a move is drawn by its policy, times the exponential of its score over the
  // level's temperature.
  std::vector<int> biases(const Position& position, const MoveList& moves, Random& random) const;
  // It knows the opening vault for so many plies of a game.
  int vault_plies() const;

 private:
  int elo_;
  double nodes_;
  double temperature_;  // in score points
};

}  // namespace yueqi::xiangqi
