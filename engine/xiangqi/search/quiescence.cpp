// Beyond the nominal depth: captures, and answers to check, until the position is quiet enough to evaluate.
#include "engine/xiangqi/search/move_picker.h"
#include "engine/xiangqi/search/see.h"
#include "engine/xiangqi/search/worker.h"

namespace yueqi::xiangqi {

template <bool is_pv>
int Worker::quiesce(int alpha, int beta, int ply) {
  if constexpr (is_pv) {
    lines_[ply].clear();
    selective_depth_ = std::max(selective_depth_, ply);
  }
  if (aborted_) return 0;
  if (const int score = score_by_rule(ply); score != no_score) return score;

  Node node{alpha, beta, 0, ply, false, is_pv, frame_at(ply)};
  probe_table(node);
  if (!is_pv && table_settles(node)) return node.entry.score;
  if (task_->tablebases != nullptr) {
    if (const int score = probe_tablebases(node); score != no_score) return score;
  }

  const bool checked = game_.in_check();
  evaluate(node);
  if (!checked) {
    node.best_score = node.estimate;
    if (node.best_score >= beta) {
      if (!is_decisive(beta)) node.best_score -= (node.best_score - beta) * parameters_.stand_pat_softening / 64;
      if (node.entry.bound == Bound::none) store(node, node.best_score, Bound::lower, 0);
      return node.best_score;
    }
    node.alpha = std::max(alpha, node.best_score);
  }

  MovePicker picker(position(), parameters_, history_, evaluator_, context_of(node),
                    checked ? MovePicker::Mode::evasions : MovePicker::Mode::captures, node.hash_move);
  while (const Move move = picker.next()) {
    // One quiet answer that avoids mate is enough.
    if (!is_loss(node.best_score) && position().is_empty(move.to())) break;
    const bool checks = gives_check(position(), move);
    if (!is_loss(node.best_score) && prune_capture(node, move, checks)) continue;
    table_.prefetch(position().key_after(move));
    if (in_check_after(position(), position().side_to_move(), move)) continue;
    ++node.moves_tried;

    make(node, move, checks);
    const int score = -quiesce<is_pv>(-beta, -node.alpha, ply + 1);
    unmake();
    if (aborted_) return 0;

    node.best_score = std::max(node.best_score, score);
    if (score <= node.alpha) continue;
    node.best_move = move;
    if constexpr (is_pv) lines_[ply].assign(move, lines_[ply + 1]);
    if (score >= beta) break;
    node.alpha = score;
  }
  if (checked && node.moves_tried == 0) return ply - mate_score;

  store(node, node.best_score, node.best_score >= beta ? Bound::lower : Bound::upper, 0);
  return node.best_score;
}

template int Worker::quiesce<true>(int, int, int);
template int Worker::quiesce<false>(int, int, int);

bool Worker::prune_capture(Node& node, Move move, bool checks) const {
  if (!checks && !game_.in_check() && move.to() != game_.ply().move.to()) {
    if (node.moves_tried >= parameters_.quiescence_moves) return true;
    const int at_best = node.frame->eval +
                        by_error(node, parameters_.quiescence_futility, parameters_.error_quiescence) +
                        see_value(position().at(move.to()), move.to());
    if (at_best <= node.alpha) {
      node.best_score = std::max(node.best_score, at_best);
      return true;
    }
  }
  return !see_at_least(position(), move, -parameters_.quiescence_exchange_margin);
}

}  // namespace yueqi::xiangqi
