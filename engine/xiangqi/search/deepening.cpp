// Iterative deepening, aspiration windows, and deciding when to stop.
#include <cstring>

#include "engine/xiangqi/board/move_text.h"
#include "engine/xiangqi/search/worker.h"

namespace yueqi::xiangqi {
namespace {

// An insertion sort, because std::stable_sort allocates.
void sort_best_first(std::span<RootMove> moves) {
  for (auto next = moves.begin(); next != moves.end(); ++next) {
    auto place = next;
    while (place != moves.begin() && place[-1].order < next->order) --place;
    if (place == next) continue;
    const RootMove better = *next;
    std::copy_backward(place, next, next + 1);
    *place = better;
  }
}

// Stretches the time for a move when the choice is in doubt or the score is falling.
class Confidence {
 public:
  double time_scale(const RootMove& best, std::uint64_t nodes, const Parameters& parameters) {
    steady_iterations_ = best.move == move_ ? std::min(steady_iterations_ + 1, 6) : 0;
    move_ = best.move;
    const int fall = average_score_ == no_score ? 0 : average_score_ - best.score;
    average_score_ = best.score + fall / 2;
    const double share = static_cast<double>(best.nodes) / static_cast<double>(nodes + 1);
    const double by_effort = 1.02 + parameters.time_effort * (0.7 - share) / 100;
    const double by_steadiness = 1 + parameters.time_steadiness * (3.75 - steady_iterations_) / 1000;
    const double by_fall = 1 + parameters.time_fall * fall / 1000.0;
    return std::max(by_effort, 0.2) * std::max(by_steadiness, 0.2) * std::clamp(by_fall, 0.85, 1.5);
  }

 private:
  Move move_{};
  int steady_iterations_ = 0;
  int average_score_ = no_score;
};

}  // namespace

std::uint64_t SearchTask::nodes() const {
  std::uint64_t total = 0;
  for (const auto& worker : workers) total += worker->nodes();
  return total;
}

Worker::Worker(HashTable& table, std::shared_ptr<const Network> network, bool leads)
    : table_(table), leads_(leads), evaluator_(std::move(network)) {
  root_moves_.reserve(max_moves);
}

void Worker::reset_counts() {
  root_moves_.clear();
  nodes_ = 0;
  tablebase_hits_ = 0;
}

void Worker::forget() {
  if (!std::exchange(has_learned_, false)) return;
  std::memset(static_cast<void*>(&history_), 0, sizeof history_);
  no_mate_keys_.fill(0);
}

void Worker::deepen(SearchTask& task) {
  if (task.finished) return;
  prepare(task);
  const int line_count = std::clamp(task_->limits.multi_pv, 1, static_cast<int>(root_moves_.size()));
  root_moves_[0].score = evaluator_.evaluate(position());
  Confidence confidence;
  for (root_depth_ = 1; root_depth_ <= max_depth; ++root_depth_) {
    for (line_index_ = 0; line_index_ < line_count && !aborted_; ++line_index_) {
      search_with_aspiration(root_depth_);
      if (!aborted_) sort_best_first(std::span(root_moves_).first(line_index_ + 1));
    }
    if (aborted_) break;
    if (!leads_) continue;
    if (should_stop_after(root_depth_, confidence.time_scale(root_moves_[0], nodes(), parameters_))) break;
    task_->after_iteration();
  }
  if (leads_) task_->finished = true;
}

void Worker::search_with_aspiration(int depth) {
  const auto moves = std::span(root_moves_).subspan(line_index_);
  const int expected = moves[0].biased(moves[0].score);
  const bool narrow = depth >= 4 && !is_decisive(expected);
  int window = parameters_.aspiration_window + (narrow ? std::abs(expected) / 32 : 0);
  int alpha = narrow ? expected - window : -infinity;
  int beta = narrow ? expected + window : infinity;
  selective_depth_ = 0;
  for (int shortfall = 0;; window += window / 2) {
    for (RootMove& move : moves) move.order = -infinity;
    const int score = search<NodeKind::root>(alpha, beta, std::max(depth - shortfall, 1), 0, false);
    // Even in an unfinished search, a move that has overtaken the first is the better one.
    sort_best_first(moves);
    if (aborted_ || (score > alpha && score < beta)) return;
    if (score <= alpha) {
      beta = (alpha + beta) / 2;
      alpha = is_decisive(score) ? -infinity : std::max(score - window, -infinity);
      shortfall = 0;
    } else {
      beta = is_decisive(score) ? infinity : std::min(score + window, infinity);
      shortfall = is_decisive(score) ? 0 : std::min(shortfall + 1, 3);
    }
  }
}

bool Worker::should_stop_after(int depth, double time_scale) const {
  const Limits& limits = task_->limits;
  if (depth == max_depth || task_->control.stopped()) return true;
  if (limits.infinite) return false;
  if (depth >= limits.depth.value_or(max_depth)) return true;
  if (task_->nodes() >= std::min(limits.soft_nodes.value_or(UINT64_MAX), limits.nodes.value_or(UINT64_MAX)))
    return true;

  const int score = root_moves_[0].score;
  const int plies_to_mate = mate_score - std::abs(score);
  if (limits.mate && is_mate(score) && score > 0 && plies_to_mate < 2 * *limits.mate) return true;
  // Twice the mate's length leaves room for the reductions, so a shorter one is unlikely to be hiding.
  if (!limits.depth && limits.multi_pv == 1 && is_mate(score) && depth >= 2 * plies_to_mate + 2) return true;
  if (limits.clock && root_moves_.size() == 1 && depth >= 4) return true;
  return task_->budget.past_soft_limit(task_->control, time_scale);
}

void Worker::announce(const Node& node, Move move) const {
  const SearchControl& control = task_->control;
  if (!leads_ || !control.on_root_move || control.elapsed() < std::chrono::seconds(3)) return;
  control.on_root_move(root_depth_, to_text(move), line_index_ + node.moves_tried);
}

void Worker::poll() {
  constexpr std::uint64_t interval = 512;
  // With more threads than cores the leader may wait long for its turn, and each helper must then be run to its end.
  constexpr std::uint64_t helpers_interval = 32;
  const auto must_stop = [&] { return task_->control.stopped() || task_->budget.past_hard_limit(task_->control); };
  if (!leads_) {
    next_poll_ = nodes() + helpers_interval;
    aborted_ = task_->finished.load(std::memory_order_relaxed) || task_->control.stopped() ||
               (nodes() % interval < helpers_interval && must_stop());
    if (aborted_) task_->finished = true;
    return;
  }
  next_poll_ = nodes() + interval;
  // The first iteration takes a moment and gives a move that has been looked at.
  if (root_depth_ == 1 && nodes() < 16 * interval) return;
  if (const auto limit = task_->limits.nodes; limit && !task_->limits.infinite) {
    const std::uint64_t total = task_->nodes();
    if (total >= *limit) aborted_ = true;
    next_poll_ = nodes() + std::min(interval, *limit - total);
  }
  aborted_ |= must_stop();
  // A search that is over by now would only have waited for the helpers.
  if (!aborted_) task_->pool.recruit();
}

}  // namespace yueqi::xiangqi
