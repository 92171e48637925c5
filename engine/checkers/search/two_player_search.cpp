#include "engine/checkers/search/two_player_search.h"

#include <algorithm>

namespace yueqi::checkers {
namespace {

constexpr int deepest_standing_cut = 6;
constexpr int deepest_futility = 3;
constexpr int shallowest_null_move = 3;
constexpr int most_penalised_moves = 16;

}  // namespace

TwoPlayerSearch::TwoPlayerSearch(Task& task) : Tree(task) {
  if (task.multiplayer_network != nullptr)
    forecaster_.emplace(task.classic, task.multiplayer_network, position_, rules_);
  if (task.network == nullptr) return;
  salt_ = 0x9FB21C651E98DF25;
  task.network->refresh(accumulators_[0], position_, position_.after(position_.mover()));
  task.network->refresh(accumulators_[1], position_, position_.mover());
}

int TwoPlayerSearch::search(int depth, int alpha, int beta) {
  if (const auto score = final_score(position_.mover())) return *score;
  if (depth <= 0 || ply_ >= most_plies - 1) return evaluate();

  // A win that is already known cannot be beaten by a longer one.
  if (alpha >= win_in(ply_ + 1)) return alpha;
  if (beta <= -win_in(ply_ + 1)) return beta;

  Node node{depth, alpha, beta};
  if (const auto entry = find_entry()) {
    if (!node.is_pv() && entry.depth >= depth && entry.decides(entry.score, beta)) return entry.score;
    node.hash_move = static_cast<Move>(entry.move);
  }
  node.eval = evaluate();
  if (const auto score = cut_by_lead(node)) return *score;
  return search_moves(node);
}

int TwoPlayerSearch::evaluate() {
  if (forecaster_) {
    const Forecast forecast = forecaster_->forecast(position_, path());
    const float gap = forecast[position_.after(position_.mover())] - forecast[position_.mover()];
    return static_cast<int>(one_move * gap) + one_move / 2;
  }
  const Network* const network = task_.network;
  if (network == nullptr) return task_.classic.evaluate(position_, rules_, position_.mover());
  network->advance(accumulators_[ply_ + 1], accumulators_[ply_ - 1], position_.mover(), recent_move(1), recent_move(0));
  return network->evaluate(accumulators_[ply_ + 1], position_, rules_, hidden_[ply_]);
}

std::optional<int> TwoPlayerSearch::cut_by_lead(const Node& node) {
  if (node.is_pv() || node.eval < node.beta || is_decisive(node.beta)) return std::nullopt;
  if (node.depth <= deepest_standing_cut && node.eval - parameters_.standing_margin * node.depth >= node.beta) {
    return node.eval;
  }
  // A pass gives away a whole move, so it is worth trying only with about that much in hand.
  if (parameters_.null_move == 0 || node.depth < shallowest_null_move || node.eval < node.beta + one_move / 2)
    return std::nullopt;
  if (recent_move(0) == Move::pass) return std::nullopt;
  make(Move::pass);
  const int score = -search(node.depth - 3 - node.depth / 4, -node.beta, 1 - node.beta);
  unmake();
  if (score < node.beta) return std::nullopt;
  return is_win(score) ? node.beta : score;
}

int TwoPlayerSearch::quota_at(const Node& node) const {
  const int quota = move_quota(node.depth);
  if (node.is_pv()) return 2 * quota;
  const bool futile =
      node.depth <= deepest_futility && node.eval + parameters_.futility_margin * node.depth <= node.alpha;
  return futile ? node.depth : quota;
}

int TwoPlayerSearch::search_moves(const Node& node) {
  MoveOrder order(position_, rules_);
  if (order.moves().front() == Move::pass && rules_.ccerl_endings) return -win_in(ply_);
  if (task_.network != nullptr) {
    task_.network->policy(hidden_[ply_], position_.mover(), order.moves(), order.logits());
  } else if (forecaster_) {
    // The search of a null move may have made other forecasts since this node's.
    if (node.depth >= shallowest_null_move) evaluate();
    forecaster_->policy(position_, order.moves(), order.logits());
  } else {
    order.rate(task_.classic, position_);
  }
  order.rank(node.hash_move, &histories_[ply_ % 2], parameters_.history_weight);

  const int quota = quota_at(node);
  std::array<Move, most_penalised_moves> tried;
  int alpha = node.alpha;
  int best_score = -infinite_score;
  Move best_move = Move::none;
  // A loss is believed only once every move has been tried.
  for (int place = 1; place <= quota || is_loss(best_score); ++place) {
    const Move move = order.next();
    if (move == Move::none) break;
    const int score = search_move(node, move, place, order.policy_gap(), alpha);
    if (aborted()) return 0;
    if (score > best_score) {
      best_score = score;
      best_move = move;
    }
    if (score > alpha && node.is_pv()) extend_line(move);
    alpha = std::max(alpha, score);
    if (alpha >= node.beta) {
      learn(move, std::span(tried).first(std::min(place - 1, most_penalised_moves)), node.depth);
      break;
    }
    if (place <= most_penalised_moves) tried[place - 1] = move;
  }
  store_entry(best_move, best_score, node.depth, node.alpha, node.beta);
  return best_score;
}

int TwoPlayerSearch::search_move(const Node& node, Move move, int place, int policy_gap, int alpha) {
  const int depth = node.depth - 1;
  make(move);
  int score = alpha + 1;
  // A leaf's score is exact whatever the window.
  const bool scouted = place > 1 && depth > 0;
  if (scouted) {
    const int shortening = std::max(0, reduction(node.depth, place, policy_gap) - (node.is_pv() ? 1 : 0));
    score = -search(depth - shortening, -alpha - 1, -alpha);
    if (score > alpha && shortening > 0) score = -search(depth, -alpha - 1, -alpha);
  }
  if (!scouted || (score > alpha && score < node.beta)) score = -search(depth, -node.beta, -alpha);
  unmake();
  return score;
}

void TwoPlayerSearch::learn(Move best, std::span<const Move> tried, int depth) {
  const int bonus = std::min(200 * depth, 1600);
  histories_[ply_ % 2].update(best, bonus);
  for (const Move move : tried) histories_[ply_ % 2].update(move, -bonus);
}

}  // namespace yueqi::checkers
