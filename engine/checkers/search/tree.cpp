#include "engine/checkers/search/tree.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "engine/checkers/rules/outcome.h"

namespace yueqi::checkers {
namespace {

constexpr std::uint64_t nodes_between_checks = 64;
constexpr std::size_t remembered_plies = 1000;

// 100 times the natural logarithm, within 5, and alike on every platform.
constexpr int logarithm(unsigned number) {
  const int whole = std::bit_width(number) - 1;
  return 69 * whole + static_cast<int>(76 * (number - (1U << whole)) >> whole);
}

}  // namespace

Tree::Tree(Task& task)
    : task_(task),
      parameters_(task.parameters),
      rules_(task.game.rules()),
      position_(task.game.position()),
      plies_to_limit_(task.game.plies_to_limit()) {
  // A GUI that plays on past the move limit does not use it.
  if (plies_to_limit_ <= 0) plies_to_limit_ = INT32_MAX;
  const auto past = task.game.keys().first(task.game.keys().size() - 1);
  keys_.reserve(remembered_plies + most_plies);
  for (const std::uint64_t key : past.last(std::min(past.size(), remembered_plies))) {
    keys_.push_back(key);
    filter_[key % filter_size] = 1;
  }
}

int Tree::search_root_move(Move move, int depth, int alpha, int beta) {
  make(move);
  const int score = search_below_root(depth - 1, alpha, beta);
  unmake();
  publish_nodes();
  return score;
}

void Tree::make(Move move) {
  keys_.push_back(position_.key());
  ++filter_[keys_.back() % filter_size];
  position_.make(move);
  path_[ply_++] = move;
  task_.table.prefetch(table_key());
  line_lengths_[ply_] = 0;
  selective_depth_ = std::max(selective_depth_, ply_);
  count_node();
}

void Tree::unmake() {
  position_.unmake(path_[--ply_]);
  --filter_[keys_.back() % filter_size];
  keys_.pop_back();
}

void Tree::count_node() {
  if (++uncounted_nodes_ < nodes_between_checks) return;
  publish_nodes();
}

void Tree::publish_nodes() {
  task_.nodes += std::exchange(uncounted_nodes_, 0);
  if (may_abort_ && task_.must_stop()) aborted_ = true;
}

bool Tree::is_repetition() const {
  return filter_[position_.key() % filter_size] != 0 && std::ranges::count(keys_, position_.key()) > 0;
}

std::optional<int> Tree::final_score(Army army) const {
  Outcome outcome;
  if (std::ranges::any_of(position_.seats(), [&](Army seat) { return position_.has_finished(seat); })) {
    outcome = judge_goals(position_, rules_);
  } else if (is_repetition()) {
    return 0;
  } else if (ply_ >= plies_to_limit_) {
    outcome = judge_move_limit(position_, rules_);
  } else {
    return std::nullopt;
  }
  return !outcome.winner ? 0 : outcome.winner == army ? win_in(ply_) : -win_in(ply_);
}

void Tree::extend_line(Move move) {
  lines_[ply_][0] = move;
  std::copy_n(lines_[ply_ + 1].begin(), line_lengths_[ply_ + 1], lines_[ply_].begin() + 1);
  line_lengths_[ply_] = line_lengths_[ply_ + 1] + 1;
}

int Tree::move_quota(int depth) const {
  const int quota = parameters_.fewest_moves + parameters_.move_growth * depth * depth / 10;
  return task_.network != nullptr || task_.multiplayer_network != nullptr ? quota : quota * parameters_.blind_breadth;
}

int Tree::reduction(int depth, int place, int policy_gap) const {
  if (depth < 2 || place < 2) return 0;
  const int lateness = logarithm(depth) * logarithm(place) * parameters_.late_reduction / 100;
  return std::min((lateness + std::min(policy_gap, 2000) * parameters_.policy_reduction) / 10'000, depth - 1);
}

std::uint64_t Tree::table_key() const {
  // Within sight of the move limit, a position's value depends on how near that is.
  const int plies_left = std::min(plies_to_limit_ - ply_, most_plies / 2);
  return position_.key() ^ salt_ ^ 0xD1B54A32D192ED03 * plies_left;
}

HashEntry Tree::find_entry() const {
  HashEntry entry = task_.table.find(table_key());
  if (entry) entry.score = static_cast<std::int16_t>(from_table(entry.score, ply_));
  return entry;
}

void Tree::store_entry(Move move, int score, int depth, int alpha, int beta) {
  const Bound bound = score >= beta ? Bound::lower : score > alpha ? Bound::exact : Bound::upper;
  HashEntry entry{};
  entry.move = static_cast<std::uint16_t>(bound == Bound::upper ? Move::none : move);
  entry.score = static_cast<std::int16_t>(to_table(score, ply_));
  entry.depth = static_cast<std::uint8_t>(depth);
  entry.bound = bound;
  task_.table.store(table_key(), entry);
}

}  // namespace yueqi::checkers
