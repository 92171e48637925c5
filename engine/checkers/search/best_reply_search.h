#pragma once

#include "engine/checkers/search/tree.h"

namespace yueqi::checkers {

// Alpha-beta for one army against all the others together, of which there may be none. Depth counts rounds, and every
// score is the searching army's.
class BestReplySearch final : public Tree {
 public:
  explicit BestReplySearch(Task& task);

  bool proves_results() const override { return position_.seat_count() == 1; }
  int deepest_iteration() const override { return (most_plies - 1) / position_.seat_count(); }

 private:
  int search_below_root(int depth, int alpha, int beta) override {
    // The first iteration cannot be stopped, so it must not grow exponentially with the number of rivals.
    return search(depth, alpha, beta,
                  depth > 0 ? parameters_.choosing_rivals : std::min(parameters_.choosing_rivals, 1));
  }
  // `choices` is how many rivals may still choose their move in this round.
  int search(int depth, int alpha, int beta, int choices);
  int search_rival(int depth, int alpha, int beta, int choices);
  int search_own(int depth, int alpha, int beta);
  int search_after(Move move, int depth, int alpha, int beta, int choices);

  Army army_;
  History history_;
};

}  // namespace yueqi::checkers
