#include "engine/checkers/search/move_order.h"

namespace yueqi::checkers {

void MoveOrder::rate(const Classic& classic, const Position& position) {
  const Army mover = position.mover();
  const CellSet holes = star.goal[mover].without(position.occupied());
  const bool may_finish = holes.size() == 1;
  for (int place = 0; place < moves_.size(); ++place) {
    keys_[place] = classic.policy(mover, moves_[place]);
    if (may_finish && holes.contains(target(moves_[place])) && !in_goal(mover, origin(moves_[place])))
      keys_[place] += 1000;
  }
}

void MoveOrder::rank(Move first, const History* history, int history_weight) {
  constexpr int highest_logit = 1 << 20;
  top_logit_ = -highest_logit;
  for (int place = 0; place < moves_.size(); ++place) {
    const Move move = moves_[place];
    const int logit = keys_[place] + (history != nullptr ? (*history)[move] * history_weight / History::range : 0);
    top_logit_ = std::max(top_logit_, logit);
    keys_[place] = (move == first ? highest_logit : logit) * (1 << place_bits) + place;
  }
}

}  // namespace yueqi::checkers
