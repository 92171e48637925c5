#include "engine/checkers/search/best_reply_search.h"

#include <algorithm>

namespace yueqi::checkers {

BestReplySearch::BestReplySearch(Task& task) : Tree(task), army_(position_.mover()) {
  salt_ = 0xA24BAED4963EE407 * number_of(army_);
}

int BestReplySearch::search(int depth, int alpha, int beta, int choices) {
  if (const auto score = final_score(army_)) {
    // Among many armies a lead below 0 is usual and far from lost, so a draw is nothing to seek.
    return *score == 0 ? -highest_evaluation : *score;
  }
  if (position_.mover() != army_) return search_rival(depth, alpha, beta, choices);
  return depth <= 0 ? task_.classic.evaluate(position_, rules_, army_) : search_own(depth, alpha, beta);
}

int BestReplySearch::search_after(Move move, int depth, int alpha, int beta, int choices) {
  make(move);
  const int score = search(depth, alpha, beta, choices);
  unmake();
  return score;
}

int BestReplySearch::search_rival(int depth, int alpha, int beta, int choices) {
  const bool passes = parameters_.idle_rivals_pass != 0;
  if (passes && choices == 0) {
    const int score = search_after(Move::pass, depth, alpha, beta, 0);
    extend_line(Move::pass);
    return score;
  }
  MoveOrder order(position_, rules_);
  order.rate(task_.classic, position_);
  order.rank(Move::none, nullptr, 0);
  int worst = infinite_score;
  const int tries = choices > 0 ? parameters_.rival_moves + (passes ? 1 : 0) : 1;
  // The first move is the one that uses up no choice.
  for (int place = 0; place < tries; ++place) {
    const Move move = passes && place == 0 ? Move::pass : order.next();
    if (move == Move::none) break;
    const int score = search_after(move, depth, alpha, std::min(beta, worst), choices - (place > 0 ? 1 : 0));
    if (score < worst) extend_line(move);
    worst = std::min(worst, score);
    if (worst <= alpha || aborted()) break;
  }
  return worst;
}

int BestReplySearch::search_own(int depth, int alpha, int beta) {
  const auto entry = find_entry();
  if (entry && beta - alpha == 1 && entry->depth >= depth && entry->decides(entry->score, beta)) return entry->score;
  MoveOrder order(position_, rules_);
  order.rate(task_.classic, position_);
  order.rank(entry ? static_cast<Move>(entry->move) : Move::none, &history_, parameters_.history_weight);

  const int choices = parameters_.choosing_rivals;
  int best_score = -infinite_score;
  Move best_move = Move::none;
  for (int place = 1; place <= move_quota(depth + 1) && best_score < beta; ++place) {
    const Move move = order.next();
    if (move == Move::none) break;
    const int floor = std::max(alpha, best_score);
    const int shortening = reduction(depth, place, order.doubt());
    int score = shortening > 0 ? search_after(move, depth - 1 - shortening, floor, floor + 1, choices) : infinite_score;
    if (score > floor) score = search_after(move, depth - 1, floor, beta, choices);
    if (aborted()) return 0;
    if (score > floor) extend_line(move);
    if (score > best_score) {
      best_score = score;
      best_move = move;
    }
    history_.update(move, score > floor ? 200 * depth : -50 * depth);
  }
  store_entry(best_move, best_score, depth, alpha, beta);
  return best_score;
}

}  // namespace yueqi::checkers
