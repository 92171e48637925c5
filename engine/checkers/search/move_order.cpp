#include "engine/checkers/search/move_order.h"

namespace yueqi::checkers {

void MoveOrder::rate(const Classic& classic, const Position& position) {
  const Army mover = position.mover();
  const CellSet holes = star.goal[mover].without(position.occupied());
  const bool may_finish = holes.size() == 1;
  for (int place = 0; place < moves_.size(); ++place) {
    keys_[place] = classic.promise(mover, moves_[place]);
    if (may_finish && holes.contains(target(moves_[place])) && !in_goal(mover, origin(moves_[place])))
      keys_[place] += 1000;
  }
}

void MoveOrder::rank(Move first, const History* history, int history_weight) {
  constexpr int highest_promise = 1 << 20;
  top_promise_ = -highest_promise;
  for (int place = 0; place < moves_.size(); ++place) {
    const Move move = moves_[place];
    const int promise = keys_[place] + (history != nullptr ? (*history)[move] * history_weight / History::range : 0);
    top_promise_ = std::max(top_promise_, promise);
    keys_[place] = (move == first ? highest_promise : promise) * (1 << place_bits) + place;
  }
}

}  // namespace yueqi::checkers
