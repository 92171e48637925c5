// A node of the principal variation search, up to the point where its moves are tried.
#include "engine/xiangqi/search/move_picker.h"
#include "engine/xiangqi/search/see.h"
#include "engine/xiangqi/search/tablebase_root.h"
#include "engine/xiangqi/search/worker.h"

namespace yueqi::xiangqi {
namespace {

// The evaluation's errors are remembered by the pawns and guards, by Red's major pieces and by Black's. Kings are in
// all.
constexpr std::array<PieceSet, History::board_parts> pieces_of_part{
    ~major_pieces, (major_pieces & set_of(Side::red)) | set_of(Kind::king),
    (major_pieces & set_of(Side::black)) | set_of(Kind::king)};

// By piece, all bits in the keys of its parts. Piece::none is in none.
constexpr auto parts_of_piece = [] {
  std::array<std::array<std::uint32_t, History::correction_parts>, 48> masks{};
  for (int piece = 16; piece < 48; ++piece) {
    for (int part = 0; part < History::board_parts; ++part)
      masks[piece][part] = is_in(Piece(piece), pieces_of_part[part]) ? UINT32_MAX : 0;
  }
  return masks;
}();

History::Keys in_parts(Piece piece, std::uint64_t key) {
  return std::bit_cast<History::Keys>(parts_of_piece[index(piece)]) & static_cast<std::uint32_t>(key);
}

// After a move to that placement.
History::Keys with_last_moves(History::Keys keys, int earlier, int last) {
  constexpr History::Keys board_parts{UINT32_MAX, UINT32_MAX, UINT32_MAX, 0};
  return (keys & board_parts) | (~board_parts & (earlier * 1024U + last) * 2654435761U >> 16);
}

// Pawns and guards run out of waiting moves, and a lone knight or cannon is soon tied to the king's defence.
bool risks_zugzwang(const Position& position) {
  const PieceSet attackers = position.pieces(position.side_to_move()) & attacking_pieces;
  return (attackers & major_pieces) == 0 || (count_of(attackers) == 1 && (attackers & set_of(Kind::rook)) == 0);
}

}  // namespace

template <Worker::NodeKind kind>
int Worker::search(int alpha, int beta, int depth, int ply, bool cut_node) {
  constexpr bool is_pv = kind != NodeKind::null_window;
  if (!aborted_ && !frame_at(ply)->excluded) {
    if (const int plies = watch_for_mates(ply); plies != 0 && !ends_by_rule(ply)) {
      if (!is_pv && mate_score - ply - plies >= beta) return mate_score - ply - plies;
      depth = std::max(depth, plies);
    }
    // A move that threatens mate is not reduced.
    if (frame_at(ply)->mate_threat) depth = std::max(depth + frame_at(ply)[-1].reduced_by, 1);
  }
  if (depth <= 0) return quiesce<is_pv>(alpha, beta, ply);
  if constexpr (is_pv) lines_[ply].clear();
  if (aborted_) return 0;

  if constexpr (kind != NodeKind::root) {
    if (const int score = score_by_rule(ply); score != no_score) return score;
    // No mate found from here can beat a shorter one already found.
    alpha = std::max(alpha, ply - mate_score);
    beta = std::min(beta, mate_score - ply - 1);
    if (alpha >= beta) return alpha;
  }

  Node node{alpha, beta, std::min(depth, max_depth), ply, cut_node, is_pv, frame_at(ply)};
  const bool singular_search = static_cast<bool>(node.frame->excluded);
  node.frame[1].killer = Move{};
  node.frame[2].cutoffs = 0;
  if (!singular_search) {
    probe_table(node);
    if (!is_pv && table_settles(node)) {
      learn_from_table(node);
      return node.entry.score;
    }
    if (kind != NodeKind::root && task_->tablebases != nullptr) {
      if (const int score = probe_tablebases(node); score != no_score) return score;
    }
  }
  evaluate(node);

  if (!singular_search && !game_.in_check()) {
    learn_from_evaluation(node);
    if (!is_pv && !node.frame->mate_threat && !node.frame[-1].mate_threat) {
      revise_depth(node);
      if (const int score = prune_node(node); score != no_score) return score;
      if (aborted_) return 0;
      // The moves of a node that stands well above beta are pruned as gently as if its evaluation were rising.
      constexpr int clear_lead = 40;
      node.improving |= !is_decisive(node.beta) && node.frame->eval >= node.beta + clear_lead;
    }
  }
  // Without a hash move the ordering is poor, and a shallower search finds one cheaply.
  if (kind != NodeKind::root && node.depth >= parameters_.iir_depth && !node.hash_move && !singular_search &&
      (is_pv || cut_node)) {
    --node.depth;
  }

  if (const int score = search_moves<kind>(node); score != no_score) return score;
  // Having no legal move loses, in check or not.
  if (node.moves_tried == 0) return singular_search ? alpha : ply - mate_score;

  if (!is_pv && node.best_score > beta && !is_decisive(node.best_score) && !is_decisive(beta)) {
    // A shallow search that stopped at its first cutoff says little about how large the lead is.
    const int lead = node.best_score - beta;
    node.best_score -= std::min(lead, lead * parameters_.cutoff_softening / (16 * (node.depth + 1)));
  }
  if (!singular_search && (kind != NodeKind::root || (line_index_ == 0 && !task_->is_biased))) {
    const Bound bound = node.best_score >= beta ? Bound::lower : node.best_move ? Bound::exact : Bound::upper;
    store(node, node.best_score, bound, node.depth);
    learn_correction(node, bound);
    if (bound == Bound::upper) learn_from_fail_low(node);
  }
  return node.best_score;
}

template int Worker::search<Worker::NodeKind::root>(int, int, int, int, bool);
template int Worker::search<Worker::NodeKind::pv>(int, int, int, int, bool);
template int Worker::search<Worker::NodeKind::null_window>(int, int, int, int, bool);

int Worker::score_by_rule(int ply) const {
  if (ply < max_ply && !may_be_over(game_, rules_)) return no_score;
  const Outcome outcome = judge(game_, rules_, Scope::of_search(ply));
  if (!outcome.is_over()) return ply >= max_ply ? 0 : no_score;
  if (!outcome.winner) return 0;
  if (outcome.is_mate()) return ply - mate_score;
  return outcome.winner == position().side_to_move() ? rule_win_score - ply : ply - rule_win_score;
}

void Worker::probe_table(Node& node) {
  // Most nodes of quiescence will be evaluated, and the entry is still on its way from memory.
  if (node.depth == 0 && !game_.in_check()) evaluator_.survey(position());
  node.was_pv = node.is_pv;
  node.entry.eval = no_score;
  const HashEntry entry = table_.find(position().key());
  if (!entry) return;
  const Move move = Move::from_code(entry.move);
  // A move that cannot be played shows that the entry is another position's.
  if (move && !is_pseudo_legal(position(), move)) return;
  node.entry = entry;
  node.entry.score = from_table(entry.score, node.ply);
  node.hash_move = move;
  node.was_pv |= entry.was_pv;
}

bool Worker::table_settles(const Node& node) const {
  if (!node.entry.decides(node.entry.score, node.beta)) return false;
  // A shallower score serves too, if it lies far enough from beta.
  if (const int missing = node.depth - node.entry.depth; missing > 0) {
    if (missing > 3 || node.frame->mate_threat || node.entry.depth == 0 || is_decisive(node.entry.score) ||
        is_decisive(node.beta) || std::abs(node.entry.score - node.beta) < parameters_.table_margin * missing) {
      return false;
    }
  }
  if (rules_.no_capture_limit() == 0) return true;
  // The entry does not know how near the no-capture limit is.
  const int plies_left = rules_.no_capture_limit() - game_.no_capture_plies();
  return plies_left > (is_mate(node.entry.score) ? mate_score - std::abs(node.entry.score) - node.ply : 8);
}

// Only just after a capture, where the result depends neither on the no-capture count nor on earlier positions.
int Worker::probe_tablebases(Node& node) {
  if (game_.ply().captured == Piece::none || !task_->tablebases->may_have(position())) return no_score;
  const auto found = task_->tablebases->probe(position(), rules_.repetition);
  if (!found) return no_score;
  tablebase_hits_.store(tablebase_hits() + 1, std::memory_order_relaxed);
  const bool is_mated = found->result == TableResult::loss && found->dtm == 0;
  const int score = is_mated ? node.ply - mate_score : score_of(found->within_limit(0, rules_), found->dtm, node.ply);
  store(node, score, Bound::exact, max_depth);
  return score;
}

void Worker::store(const Node& node, int score, Bound bound, int depth) {
  const bool depends_on_path = is_decisive(score) && !is_proven(score);
  table_.store(position().key(), HashEntry{node.best_move.code(), static_cast<std::int16_t>(to_table(score, node.ply)),
                                           static_cast<std::int16_t>(node.assessment),
                                           static_cast<std::uint8_t>(depends_on_path ? 0 : depth),
                                           depends_on_path ? Bound::none : bound, node.was_pv, 0});
}

void Worker::evaluate(Node& node) {
  Frame* frame = node.frame;
  if (game_.in_check()) {
    frame->eval = no_score;
    frame->correction = 0;
    frame->error_class = Assessment::neutral_class;
    return;
  }
  if (!frame->excluded) {
    node.assessment = node.entry.eval;
    if (node.assessment == no_score) {
      node.assessment = evaluator_.assess(position()).packed();
      // Most such nodes are pruned before they store a score, and the next iteration meets them again.
      if (node.depth > 0) store(node, 0, Bound::none, 0);
    }
    const auto [score, error_class] = Assessment::unpacked(node.assessment);
    frame->error_class = error_class;
    frame->correction = by_error(node, correction(node), parameters_.error_correction);
    frame->eval = no_capture_scaled(score, game_.no_capture_plies(), rules_.no_capture_limit()) + frame->correction;
  }
  const bool table_knows_better = !is_decisive(node.entry.score) && node.entry.decides(node.entry.score, frame->eval);
  node.estimate = table_knows_better ? node.entry.score : frame->eval;
  const int earlier = frame[-2].eval != no_score ? frame[-2].eval : frame[-4].eval;
  node.improving = earlier == no_score || frame->eval > earlier;
}

// The parent reduced this move before it could see what the move does to the evaluation.
void Worker::revise_depth(Node& node) {
  const Frame& parent = node.frame[-1];
  if (parent.eval == no_score) return;
  const int our_gain = node.frame->eval + parent.eval;
  if (parent.reduced_by >= 3 && our_gain < 0 && node.depth < max_depth) ++node.depth;
  if (parent.reduced_by >= 1 && node.depth >= 2 && our_gain > parameters_.hindsight_margin) --node.depth;
}

int Worker::prune_node(Node& node) {
  if (is_decisive(node.beta)) return no_score;
  // Reverse futility: so far ahead that no reply is likely to matter.
  const int trend = node.frame[-1].eval == no_score ? 0 : last_moves_gain(node) < 0 ? 1 : -1;
  const int margin = parameters_.reverse_futility_base - parameters_.reverse_futility_trend * trend +
                     parameters_.reverse_futility_margin * node.depth -
                     parameters_.reverse_futility_improving * node.improving +
                     parameters_.reverse_futility_correction * std::abs(node.frame->correction) / 16;
  if (node.depth <= Parameters::reverse_futility_depth &&
      node.estimate - by_error(node, std::max(margin, 0), parameters_.error_reverse_futility) >= node.beta) {
    return (node.estimate + node.beta) / 2;
  }
  // Razoring: so far behind that only a capture could help.
  const int hope = (parameters_.razoring_margin + parameters_.razoring_growth * (node.depth - 1)) * node.depth;
  if (node.depth <= 4 && node.estimate + by_error(node, hope, parameters_.error_razoring) < node.alpha) {
    const int score = quiesce<false>(node.alpha, node.beta, node.ply);
    if (score <= node.alpha) return score;
  }
  if (const int score = try_null_move(node); score != no_score || aborted_) return score;
  return try_probcut(node);
}

int Worker::try_null_move(const Node& node) {
  if (node.depth < 3 || node.estimate < node.beta + parameters_.null_move_all_node * !node.cut_node ||
      node.frame[-1].placement == History::no_placement || node.ply < no_null_move_before_ ||
      risks_zugzwang(position())) {
    return no_score;
  }
  const int for_lead = std::min((node.estimate - node.beta) * parameters_.null_move_lead, 3 * one_ply);
  const int depth = node.depth - (parameters_.null_move_base - extra_error(node) * parameters_.error_null_move +
                                  node.depth * one_ply / 3 + for_lead) /
                                     one_ply;
  node.frame->placement = History::no_placement;
  node.frame[1].correction_keys =
      with_last_moves(node.frame->correction_keys, node.frame[-1].placement, History::no_placement);
  node.frame[1].double_extensions = node.frame->double_extensions;
  game_.pass();
  table_.prefetch(position().key());
  const int score = -search<NodeKind::null_window>(-node.beta, 1 - node.beta, depth, node.ply + 1, !node.cut_node);
  game_.unpass();
  if (score < node.beta) return no_score;

  // Deep in the tree, or with a lone major piece, a real move must confirm it.
  const bool lone_major = count_of(position().pieces(position().side_to_move()) & major_pieces) == 1;
  if (no_null_move_before_ == 0 && node.depth >= (lone_major ? 8 : 15)) {
    no_null_move_before_ = node.ply + 1 + 3 * depth / 4;
    const int confirmed = search<NodeKind::null_window>(node.beta - 1, node.beta, depth, node.ply, false);
    no_null_move_before_ = 0;
    if (confirmed < node.beta) return no_score;
  }
  return is_win(score) ? node.beta : score;
}

// A capture that beats beta by a margin in a shallow search would very likely beat it in a full one.
int Worker::try_probcut(Node& node) {
  const int target = node.beta + by_error(node, parameters_.probcut_margin, parameters_.error_probcut);
  if (node.depth < 5 || (node.entry.bound != Bound::none && node.entry.score < target)) return no_score;
  MovePicker picker(position(), parameters_, history_, evaluator_, context_of(node), MovePicker::Mode::captures,
                    node.hash_move);
  while (const Move move = picker.next()) {
    if (!see_at_least(position(), move, target - node.frame->eval) ||
        in_check_after(position(), position().side_to_move(), move)) {
      continue;
    }
    make(node, move, gives_check(position(), move));
    int score = -quiesce<false>(-target, 1 - target, node.ply + 1);
    if (score >= target) {
      score = -search<NodeKind::null_window>(-target, 1 - target, node.depth - 4, node.ply + 1, !node.cut_node);
    }
    unmake();
    if (aborted_) return 0;
    if (score >= target) {
      node.best_move = move;
      store(node, score, Bound::lower, node.depth - 3);
      return score;
    }
  }
  return no_score;
}

void Worker::make(const Node& node, Move move, bool checks) {
  const Piece mover = position().at(move.from());
  const Piece captured = position().at(move.to());
  evaluator_.push(position(), move);
  game_.make(move, checks);

  node.frame->placement = placement_of(mover, move.to());
  Frame& next = node.frame[1];
  next.double_extensions = node.frame->double_extensions;
  const History::Keys changes =
      in_parts(mover, Position::key_of(mover, move.from()) ^ Position::key_of(mover, move.to())) ^
      in_parts(captured, Position::key_of(captured, move.to()));
  next.correction_keys =
      with_last_moves(node.frame->correction_keys ^ changes, node.frame[-1].placement, node.frame->placement);
  for (int part = 0; part < History::correction_parts; ++part)
    __builtin_prefetch(&history_.correction(part, next.correction_keys, Side::red));

  count_node();
}

void Worker::unmake() {
  game_.unmake();
  evaluator_.pop();
}

void Worker::prepare(SearchTask& task) {
  task_ = &task;
  rules_ = task.rules;
  parameters_ = task.parameters;
  game_ = task.game;
  game_.reserve(max_ply + 2);
  evaluator_.reset(position());
  root_moves_.assign(task.moves.begin(), task.moves.end());
  has_learned_ = true;
  aborted_ = false;
  next_poll_ = 0;
  static constexpr Frame blank{no_score, 0, Assessment::neutral_class, History::no_placement};
  frames_.fill(blank);
  for (PieceSet left = position().pieces(); left != 0;) {
    const Piece piece = pop_piece(left);
    frame_at(0)->correction_keys ^= in_parts(piece, Position::key_of(piece, position().square_of(piece)));
  }
}

}  // namespace yueqi::xiangqi
