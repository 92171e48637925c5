#include "engine/checkers/search/deepening.h"

#include <algorithm>
#include <memory>

#include "engine/checkers/search/two_player_search.h"

namespace yueqi::checkers {
namespace {

struct RootMove {
  Candidate candidate;
  int score = 0;  // without the bias
  int depth = 0;
  std::vector<Move> line;

  int appeal() const { return is_decisive(score) ? score : score + candidate.bias; }
};

class Deepening {
 public:
  Deepening(Task& task, int thread) : task_(task), tree_(std::make_unique<TwoPlayerSearch>(task)), thread_(thread) {
    for (const Candidate& candidate : task.candidates) moves_.push_back({candidate});
    line_count_ = std::clamp<std::size_t>(thread == 0 ? std::max(task.limits.multi_pv, 1) : 1, 1, moves_.size());
  }

  void run() {
    if (thread_ > 0) tree_->allow_abort();
    score_every_move();
    tree_->allow_abort();
    for (int depth = 2 + thread_ % 2; depth <= deepest_iteration() && !is_settled(depth - 1); ++depth) {
      if (thread_ == 0 && task_.reporter) task_.reporter(report());
      const Move favourite = moves_.front().candidate.move;
      // Several lines are comparable only if they come from one iteration.
      const std::vector<RootMove> before = line_count_ > 1 ? moves_ : std::vector<RootMove>();
      for (std::size_t first = 0; first < line_count_ && !tree_->aborted(); ++first) choose_line(first, depth);
      if (tree_->aborted() && line_count_ > 1) moves_ = before;
      sort_first(line_count_);
      steady_iterations_ = moves_.front().candidate.move == favourite ? steady_iterations_ + 1 : 0;
    }
  }

  Report report() const {
    std::vector<Line> lines;
    for (const RootMove& move : std::span(moves_).first(line_count_)) {
      lines.push_back({move.depth, tree_->selective_depth(), public_score(move.score), std::nullopt,
                       legal_line(task_.game, move.line)});
    }
    return task_.report(std::move(lines));
  }

 private:
  int deepest_iteration() const {
    // Reductions can hide a win until the search is a few plies deeper than it.
    const int for_mate = task_.limits.mate ? 2 * std::min(*task_.limits.mate, most_plies) + 4 : most_plies;
    return std::min({TwoPlayerSearch::deepest_iteration, task_.limits.depth.value_or(most_plies), for_mate});
  }

  bool is_settled(int depth) const {
    if (tree_->aborted()) return true;
    if (thread_ > 0) return false;
    if (task_.should_stop(steady_iterations_ >= 4 ? 0.7 : 1.3)) return true;
    if (task_.limits.is_timed() && moves_.size() == 1) return true;
    const auto known = [&](const RootMove& move) {
      return is_decisive(move.score) && win_score - std::abs(move.score) + 4 <= depth;
    };
    return std::ranges::all_of(std::span(moves_).first(line_count_), known);
  }

  static Score public_score(int score) {
    const int plies = win_score - std::abs(score);
    if (!is_decisive(score)) return {score};
    return {score, score > 0 ? plies : -std::max(plies, 2)};
  }

  void record(RootMove& move, int score, int depth) {
    move.score = score;
    move.depth = depth;
    move.line.assign(1, move.candidate.move);
    move.line.insert(move.line.end(), tree_->continuation().begin(), tree_->continuation().end());
  }

  void sort_first(std::size_t count) {
    std::stable_sort(moves_.begin(), moves_.begin() + count,
                     [](const RootMove& left, const RootMove& right) { return left.appeal() > right.appeal(); });
  }

  // One ply gives every move a score, and so an order and an answer.
  void score_every_move() {
    for (RootMove& move : moves_) {
      record(move, tree_->search_root_move(move.candidate.move, 1, -infinite_score, infinite_score), 1);
      if (tree_->aborted()) return;
    }
    sort_first(moves_.size());
  }

  // Brings the best of the moves from `first` on to that place.
  void choose_line(std::size_t first, int depth) {
    const auto begin = moves_.begin() + first;
    for (auto move = begin; move != moves_.end(); ++move) {
      const int place = static_cast<int>(move - begin) + 1;
      const int rival = begin->appeal();
      // Shallow iterations leave out the moves that looked worst, unless all else loses.
      if (place > 4 + 2 * depth * depth && !is_loss(rival)) return;
      const int alpha = place == 1 ? -infinite_score : is_decisive(rival) ? rival : rival - move->candidate.bias;
      const int score = search_move(move->candidate.move, place, depth, alpha);
      if (tree_->aborted()) return;
      if (score <= alpha) continue;
      record(*move, score, depth);
      std::rotate(begin, move, move + 1);
    }
  }

  int search_move(Move move, int place, int depth, int alpha) {
    if (place > 1) {
      const int shortening = tree_->reduction(depth, place, 0);
      if (shortening > 0 && tree_->search_root_move(move, depth - shortening, alpha, alpha + 1) <= alpha) return alpha;
      if (tree_->aborted() || tree_->search_root_move(move, depth, alpha, alpha + 1) <= alpha) return alpha;
    }
    return tree_->aborted() ? alpha : tree_->search_root_move(move, depth, alpha, infinite_score);
  }

  Task& task_;
  std::unique_ptr<TwoPlayerSearch> tree_;
  int thread_;
  std::vector<RootMove> moves_;
  std::size_t line_count_;
  int steady_iterations_ = 0;
};

}  // namespace

Report search_tree(Task& task, ThreadPool& pool) {
  task.table.new_search();
  Report report;
  pool.lead([&](int thread) {
    if (thread == 0) pool.recruit();
    if (task.done) return;
    try {
      Deepening deepening(task, thread);
      deepening.run();
      if (thread > 0) return;
      report = deepening.report();
    } catch (...) {
      task.done = true;
      throw;
    }
    task.done = true;
  });
  report.nodes = task.nodes;
  return report;
}

}  // namespace yueqi::checkers
