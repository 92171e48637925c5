// What a node adds to the History: which moves refute, and how far the evaluation was off.
#include "engine/xiangqi/search/worker.h"

namespace yueqi::xiangqi {

int Worker::history_bonus(int depth) const {
  return std::min(parameters_.history_slope * depth - parameters_.history_slope / 2, parameters_.history_cap);
}

void Worker::learn_from_cutoff(const Node& node, const MoveList& failures) {
  const int bonus = history_bonus(node.depth + (node.best_score > node.beta + 60));
  const int penalty = -bonus * parameters_.history_penalty / 16;
  const QuietContext context = context_of(node);
  const bool quiet = position().is_empty(node.best_move.to());
  if (quiet) {
    node.frame->killer = node.best_move;
    context.add(history_, position(), node.best_move, bonus);
  } else {
    history_.capture(position(), node.best_move).add(bonus);
  }
  for (const Move move : failures) {
    if (!position().is_empty(move.to())) {
      history_.capture(position(), move).add(penalty);
    } else if (quiet) {
      context.add(history_, position(), move, penalty);
    }
  }
}

// A stored refutation earns part of what a searched one would.
void Worker::learn_from_table(const Node& node) {
  if (node.entry.score < node.beta || !node.hash_move || !position().is_empty(node.hash_move.to())) return;
  const int bonus = history_bonus(node.depth) * parameters_.history_table / 16;
  history_.quiet(position().side_to_move(), node.hash_move).add(bonus);
  const int placement = placement_of(position().at(node.hash_move.from()), node.hash_move.to());
  history_.replies[node.frame[-1].placement][placement].add(bonus);
}

// A move that was expected to be refuted, and was not, is better than its history says.
void Worker::learn_from_fail_low(const Node& node) {
  if (!follows_quiet_move(node) || !(node.cut_node || node.is_pv)) return;
  const int bonus = history_bonus(node.depth) * parameters_.history_fail_low / 16;
  history_.quiet(~position().side_to_move(), game_.ply().move).add(bonus);
  history_.replies[node.frame[-2].placement][node.frame[-1].placement].add(bonus);
}

// The move is on the board. It beat alpha while reduced, and has been searched again.
void Worker::learn_from_second_search(const Node& node, int score) {
  const int bonus = score > node.alpha ? parameters_.history_second_search : -parameters_.history_second_search / 2;
  context_of(node).add_to_replies(node.frame->placement, bonus);
}

void Worker::learn_from_evaluation(const Node& node) {
  if (!follows_quiet_move(node) || node.frame[-1].eval == no_score) return;
  const int gain = std::clamp(last_moves_gain(node), -200, 200);
  history_.quiet(~position().side_to_move(), game_.ply().move).add(gain * parameters_.history_eval_gain / 16);
}

void Worker::learn_correction(const Node& node, Bound bound) {
  const int error = node.best_score - node.frame->eval;
  // A capture's gain is no error of the evaluation, and a bound says nothing about its far side.
  if (game_.in_check() || (node.best_move && !position().is_empty(node.best_move.to())) ||
      bound == (error > 0 ? Bound::upper : Bound::lower)) {
    return;
  }
  const int bonus =
      std::clamp(error * node.depth * parameters_.correction_rate / 16, -Tally::limit / 4, Tally::limit / 4);
  for (int part = 0; part < History::correction_parts; ++part) {
    history_.correction(part, node.frame->correction_keys, position().side_to_move()).add(bonus);
  }
}

int Worker::correction(const Node& node) {
  const auto error = [&](int part) -> int {
    return history_.correction(part, node.frame->correction_keys, position().side_to_move());
  };
  return ((error(0) + error(1) + error(2)) * parameters_.correction_weight +
          error(History::reply_part) * parameters_.correction_reply_weight) /
         4096;
}

}  // namespace yueqi::xiangqi
