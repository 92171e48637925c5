// Trying the moves of a node: which to skip, extend or reduce.
#include "engine/xiangqi/search/move_picker.h"
#include "engine/xiangqi/search/see.h"
#include "engine/xiangqi/search/worker.h"

namespace yueqi::xiangqi {
namespace {

// 32 * ln(n), by summing the area under 1/x: std::log is not the same on every platform.
constexpr std::array<int, 128> scaled_logarithms = [] {
  std::array<int, 128> values{};
  double logarithm = 0;
  for (int n = 2; n < 128; ++n) {
    logarithm += (1.0 / (n - 1) + 4.0 / (n - 0.5) + 1.0 / n) / 6;
    values[n] = static_cast<int>(32 * logarithm);
  }
  return values;
}();

}  // namespace

// Leaves its result in the node, or returns a score that ends the node at once.
template <Worker::NodeKind kind>
int Worker::search_moves(Node& node) {
  constexpr bool is_root = kind == NodeKind::root;
  const bool checked = game_.in_check();
  const KingGuard guard(position(), checked);
  const CheckFinder checks(position());
  node.frame->danger.assess(position(), evaluator_.known_attacks(position()));
  MovePicker picker(position(), parameters_, history_, evaluator_, context_of(node),
                    checked ? MovePicker::Mode::evasions : MovePicker::Mode::all,
                    is_root ? root_moves_[line_index_].move : node.hash_move, node.frame->killer,
                    node.depth >= parameters_.policy_depth);
  MoveList failures;
  node.hash_captures = node.hash_move && !position().is_empty(node.hash_move.to());

  while (const Move move = picker.next()) {
    if (move == node.frame->excluded || !guard.allows(position(), move)) continue;
    auto root_move = root_moves_.end();
    if constexpr (is_root) {
      root_move = std::ranges::find(root_moves_.begin() + line_index_, root_moves_.end(), move, &RootMove::move);
      if (root_move == root_moves_.end()) continue;
    }
    ++node.moves_tried;
    const Candidate candidate = describe(node, move, checks.gives_check(position(), move), picker.policy());
    if (!is_root && !is_loss(node.best_score) && prune_move(node, candidate, picker)) continue;
    table_.prefetch(position().key_after(move));

    int extension = 0;
    if (!is_root && may_be_singular(node, move)) {
      int cutoff = no_score;
      extension = singular_extension(node, cutoff);
      if (cutoff != no_score) return cutoff;
      if (aborted_) return 0;
    } else if (candidate.checks && node.depth <= parameters_.check_extension_depth && node.ply < 2 * root_depth_) {
      extension = see_at_least(position(), move, 0);
    }

    make(node, move, candidate.checks);
    node.frame[1].double_extensions += extension >= 2;
    const int depth = node.depth - 1 + extension;
    const int score =
        is_root ? search_root_move(node, candidate, depth, *root_move) : search_child<kind>(node, candidate, depth);
    unmake();
    if (aborted_) return 0;

    node.best_score = std::max(node.best_score, score);
    if (score > node.alpha) {
      node.best_move = move;
      if constexpr (kind == NodeKind::pv) lines_[node.ply].assign(move, lines_[node.ply + 1]);
      if (score >= node.beta) {
        ++node.frame->cutoffs;
        learn_from_cutoff(node, failures);
        break;
      }
      node.alpha = score;
      // With a good move in hand, the rest are less likely to matter.
      if (!is_root && node.depth > 2 && node.depth < 14 && !is_decisive(score)) --node.depth;
    }
    failures.push_back(move);
  }
  return no_score;
}

template int Worker::search_moves<Worker::NodeKind::root>(Node&);
template int Worker::search_moves<Worker::NodeKind::pv>(Node&);
template int Worker::search_moves<Worker::NodeKind::null_window>(Node&);

Worker::Candidate Worker::describe(const Node& node, Move move, bool checks, int policy) {
  const bool quiet = position().is_empty(move.to());
  const Piece mover = position().at(move.from());
  const int left = quiet ? node.frame->danger.level(mover, move.from()) : 0;
  const int entered = quiet ? node.frame->danger.level(mover, move.to()) : 0;
  const int history = quiet ? context_of(node).score(history_, mover, move, Threatened::passage(left, entered))
                            : history_.capture(position(), move);
  const int lateness = scaled_logarithms[node.depth] * scaled_logarithms[node.moves_tried];
  const int for_danger = left > entered ? -parameters_.reduction_escape
                                        : parameters_.reduction_peril * (entered == Threatened::levels - 1);
  const int reduction = for_danger + parameters_.reduction_base + lateness * parameters_.reduction_slope / (32 * 32) -
                        history * parameters_.reduction_history / 1024 -
                        policy * parameters_.reduction_policy / policy_per_bit;
  return {move, quiet, checks, history, policy, left + entered > 0, reduction};
}

bool Worker::prune_move(const Node& node, const Candidate& candidate, MovePicker& picker) const {
  // With only pawns and guards there are few moves, and the quiet ones decide the game.
  if ((position().pieces(position().side_to_move()) & major_pieces) == 0) return false;
  const int allowance = parameters_.late_move_base + parameters_.late_move_slope * node.depth * node.depth;
  if (node.moves_tried >= allowance * (node.improving ? parameters_.late_move_improving : 16) / 256)
    picker.skip_quiets();
  if (!candidate.quiet && !candidate.checks && node.frame->eval != no_score) {
    const int gain = see_value(position().at(candidate.move.to()), candidate.move.to());
    if (node.frame->eval + gain + parameters_.capture_futility * (node.depth + 1) <= node.alpha) return true;
  }
  if (candidate.checks && candidate.policy < -parameters_.policy_check_pruning * node.depth) return true;
  if (!candidate.quiet || candidate.checks) {
    const int margin =
        node.depth * (candidate.checks ? parameters_.check_exchange_margin : parameters_.capture_exchange_margin);
    const int earned = candidate.quiet ? 0 : candidate.history * parameters_.capture_exchange_history / 1024;
    return !see_at_least(position(), candidate.move, -std::max(margin + earned, 0));
  }
  const int depth = std::max(node.depth - candidate.reduction / one_ply, 0);
  const int standing = candidate.history + candidate.policy * parameters_.policy_pruning / policy_per_bit;
  if (node.depth <= 5 && standing < parameters_.history_pruning_base - parameters_.history_pruning * node.depth)
    return true;
  const int hope = parameters_.futility_base + parameters_.futility_margin * depth +
                   candidate.history * parameters_.futility_history / 1024 +
                   candidate.policy * parameters_.futility_policy / policy_per_bit;
  if (depth <= 8 && node.frame->eval + by_error(node, std::max(hope, 0), parameters_.error_futility) <= node.alpha)
    return true;
  return candidate.is_attacked &&
         !see_at_least(position(), candidate.move, -parameters_.quiet_exchange_margin * depth * depth);
}

bool Worker::may_be_singular(const Node& node, Move move) const {
  return move == node.hash_move && node.depth >= parameters_.singular_depth && node.ply < 2 * root_depth_ &&
         node.entry.depth >= node.depth - 3 && node.entry.bound >= Bound::lower && !is_decisive(node.entry.score);
}

// Searches the node without its hash move. If all else falls well short, that move deserves a deeper look; if
// something else beats beta too, the node is as good as refuted.
int Worker::singular_extension(const Node& node, int& cutoff) {
  const int bar =
      node.entry.score - by_error(node, parameters_.singular_margin * node.depth, parameters_.error_singular) / 16;
  node.frame->excluded = node.hash_move;
  const int score = search<NodeKind::null_window>(bar - 1, bar, (node.depth - 1) / 2, node.ply, node.cut_node);
  node.frame->excluded = Move{};
  if (score < bar) {
    if (node.frame->double_extensions >= 8) return 1;
    if (node.is_pv) return 1 + (score < bar - parameters_.pv_extension_margin);
    return 1 + (score < bar - parameters_.double_extension_margin) +
           (!node.hash_captures && score < bar - parameters_.triple_extension_margin);
  }
  if (score >= node.beta && !is_decisive(score) && !node.is_pv) cutoff = score;
  return node.entry.score >= node.beta || node.cut_node ? -2 : 0;
}

int Worker::reduction_of(const Node& node, const Candidate& candidate) const {
  const bool has_pv_entry = node.was_pv && node.entry.bound != Bound::none;
  const int entry_merits = has_pv_entry ? (node.entry.depth >= node.depth) + (node.entry.score > node.alpha) : 0;
  return candidate.reduction - parameters_.reduction_pv_entry * entry_merits +
         parameters_.reduction_cut_node * node.cut_node + parameters_.reduction_not_improving * !node.improving -
         parameters_.reduction_pv * node.was_pv - parameters_.reduction_check * candidate.checks -
         parameters_.reduction_capture * !candidate.quiet +
         parameters_.reduction_hash_capture * (node.hash_captures && candidate.quiet) -
         parameters_.reduction_evasion * (node.frame->eval == no_score) +
         parameters_.reduction_cutoffs * (node.frame[1].cutoffs > 2) -
         parameters_.reduction_correction * std::abs(node.frame->correction) -
         parameters_.error_reduction * extra_error(node) -
         parameters_.reduction_killer * (candidate.move == node.frame->killer) +
         parameters_.reduction_unhashed * (node.cut_node && !node.hash_move);
}

// The move is on the board.
template <Worker::NodeKind kind>
int Worker::search_child(const Node& node, const Candidate& candidate, int depth) {
  constexpr bool is_pv = kind != NodeKind::null_window;
  const auto scout = [&](int scout_depth, bool cut_node) {
    return -search<NodeKind::null_window>(-node.alpha - 1, -node.alpha, scout_depth, node.ply + 1, cut_node);
  };

  int score = 0;
  if (node.depth >= 2 && node.moves_tried > 1 + (kind == NodeKind::root)) {
    const int reduced = std::clamp(depth - reduction_of(node, candidate) / one_ply, 1, std::max(depth, 1));
    node.frame->reduced_by = depth - reduced;
    score = scout(reduced, true);
    node.frame->reduced_by = 0;
    if (score > node.alpha && reduced < depth) {
      depth += (score > node.best_score + parameters_.deeper_margin + 2 * depth) - (score < node.best_score + 8);
      if (reduced < depth) score = scout(depth, !node.cut_node);
      if (candidate.quiet && !aborted_) learn_from_second_search(node, score);
    }
  } else if (!is_pv || node.moves_tried > 1) {
    score = scout(depth, !node.cut_node);
  }
  if (is_pv && (node.moves_tried == 1 || score > node.alpha)) {
    score = -search<NodeKind::pv>(-node.beta, -node.alpha, depth, node.ply + 1, false);
  }
  return score;
}

// The move is on the board. The node's window and the result are biased.
int Worker::search_root_move(const Node& node, const Candidate& candidate, int depth, RootMove& root_move) {
  announce(node, candidate.move);
  Node plain = node;
  plain.alpha = root_move.unbiased(node.alpha);
  plain.beta = std::max(root_move.unbiased(node.beta), plain.alpha + 1);
  const std::uint64_t nodes_before = nodes();
  const int score = search_child<NodeKind::root>(plain, candidate, depth);
  if (aborted_) return 0;
  root_move.nodes += nodes() - nodes_before;
  const int biased = root_move.biased(score);
  root_move.order = node.moves_tried == 1 || biased > node.alpha ? biased : -infinity;
  if (biased <= node.alpha) return biased;
  // Should the search be cut short now, a whole line from the last iteration says more than a bound.
  const bool has_whole_line = node.moves_tried == 1 && root_move.depth > 0 && !root_move.is_lower_bound;
  if (score >= plain.beta && has_whole_line && !is_decisive(score)) return biased;
  root_move.is_lower_bound = score >= plain.beta;
  root_move.score = std::min(score, is_decisive(score) ? score : plain.beta);
  root_move.depth = root_depth_;
  root_move.selective_depth = selective_depth_;
  root_move.line.assign(root_move.move, lines_[1]);
  return biased;
}

}  // namespace yueqi::xiangqi
