#include "engine/checkers/search/multiplayer_search.h"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <numeric>

#include "engine/checkers/rules/sides.h"
#include "engine/checkers/search/habits.h"
#include "engine/checkers/search/move_order.h"
#include "engine/checkers/search/multiplayer_tree.h"

namespace yueqi::checkers {
namespace {

constexpr int deepest_multiplayer_iteration = 29;  // the visits must fit 32 bits
constexpr std::size_t shared_batch = 8;            // the descents that a thread takes at a time, if there are others
constexpr std::uint64_t nodes_between_looks = 256;

constexpr std::uint64_t nodes_at_depth(int depth) { return std::uint64_t{64} << depth; }

// Turns policy logits into chances, in place of the edges' priors.
void set_priors(std::span<Edge> edges, std::span<const int> logits, int temperature) {
  const int top = std::ranges::max(logits);
  std::array<float, most_moves> odds;
  float total = 0;
  for (std::size_t slot = 0; slot < edges.size(); ++slot) {
    total += odds[slot] = std::exp(static_cast<float>(logits[slot] - top) / static_cast<float>(temperature));
  }
  for (std::size_t slot = 0; slot < edges.size(); ++slot) {
    edges[slot].prior = static_cast<std::uint16_t>(std::max(Edge::certain * odds[slot] / total, 1.0F));
  }
}

// One thread's means to judge the end of a descent.
class Scout {
 public:
  explicit Scout(const Task& task)
      : task_(task),
        rules_(task.game.rules()),
        forecaster_(task.classic, task.multiplayer_network, task.game.position(), rules_, task.habits),
        stakes_(task.game.position(), rules_, task.parameters) {}

  std::vector<Edge> root_edges() {
    std::vector<Edge> edges;
    std::vector<Move> moves;
    for (const Candidate& candidate : task_.candidates) edges.push_back({moves.emplace_back(candidate.move)});
    std::vector<int> logits(moves.size());
    forecaster_.forecast(task_.game.position());
    if (moves.size() > 1) forecaster_.policy(task_.game.position(), moves, logits);
    set_priors(edges, logits, task_.parameters.root_temperature);
    return edges;
  }

  // Returns how the rules judge the leaf.
  Outcome explore(Descent& descent) {
    Position position = task_.game.position();
    std::optional<int> guess;
    descent.nodes = 0;
    for (int ply = 0; ply < descent.length; ++ply) {
      descent.nodes += guess && is_careless(position) ? 0 : 1;
      if (!guess && is_careless(position)) guess = descent.slots[ply];
      advance(position, rules_, descent.moves[ply]);
    }
    Outcome outcome = outcome_of(position, descent.length);
    for (; guess && is_careless(position) && !outcome.is_over() && descent.length < most_plies; ++descent.nodes) {
      const Move move = guessed_move(position, *guess, descent.length);
      descent.slots[descent.length] = 0;
      descent.moves[descent.length++] = move;
      advance(position, rules_, move);
      outcome = outcome_of(position, descent.length);
    }
    descent.prospects = stakes_.weigh(position, forecaster_.forecast(position, descent.path()), outcome);
    descent.leaf = {.value = descent.prospects.values[position.mover()]};
    if (outcome.is_over() || descent.length == most_plies) return outcome;
    is_careless(position) ? add_guesses(position, descent.length, descent.leaf) : expand(position, descent.leaf);
    return outcome;
  }

 private:
  bool is_careless(const Position& position) const { return task_.habits[position.mover()] != Habit::careful; }

  Move guessed_move(const Position& position, int guess, int ply) const {
    return Manner::of(task_.habits[position.mover()]).choose(position, rules_, (guess * most_plies + ply) << 16);
  }

  // The tree branches at a line's first careless move alone. Each branch is one guess at all such moves from there on,
  // and every line gets the same guesses, so that luck favours none.
  void add_guesses(const Position& position, int ply, Branching& leaf) const {
    leaf.is_by_habit = true;
    for (; leaf.size < task_.parameters.guesses; ++leaf.size) {
      leaf.edges[leaf.size].move = guessed_move(position, leaf.size, ply);
    }
  }

  Outcome outcome_of(const Position& position, int ply) const {
    const Outcome outcome = judge_goals(position, rules_);
    if (outcome.is_over()) return outcome;
    if (ply <= 2 * position.seat_count() && task_.game.occurrences(position.key()) >= 2) {
      return judge_repetition(position, rules_);
    }
    // A GUI that plays on past the move limit does not use it.
    return ply == task_.game.plies_to_limit() ? judge_move_limit(position, rules_) : outcome;
  }

  void expand(const Position& position, Branching& leaf) const {
    MoveOrder order(position, rules_);
    std::array<int, Branching::most_edges> logits{};
    if (position.is_retired(position.mover()) || order.moves().front() == Move::pass) {
      leaf.edges[leaf.size++].move = Move::pass;
    } else {
      forecaster_.policy(position, order.moves(), order.logits());
      order.rank(Move::none, nullptr, 0);
      constexpr int hopeless_policy_gap = 700;
      const int wanted = std::min(task_.parameters.rival_moves, Branching::most_edges);
      for (Move move = order.next(); move != Move::none && order.policy_gap() < hopeless_policy_gap;
           move = order.next()) {
        logits[leaf.size] = -order.policy_gap();
        leaf.edges[leaf.size++].move = move;
        if (leaf.size == wanted) break;
      }
    }
    const auto size = static_cast<std::size_t>(leaf.size);
    set_priors({leaf.edges.data(), size}, {logits.data(), size}, task_.parameters.temperature);
  }

  const Task& task_;
  const Rules& rules_;
  Forecaster forecaster_;
  Stakes stakes_;
};

class MultiplayerSearch {
 public:
  explicit MultiplayerSearch(Task& task)
      : task_(task),
        root_(task.game.position()),
        tree_(Scout(task).root_edges(), task.tree_bytes, task.parameters),
        totals_(task.candidates.size()),
        line_count_(std::clamp<std::size_t>(std::max(task.limits.multi_pv, 1), 1, totals_.size())) {}

  // The first iteration gives every move a value, and so an order and an answer. Nothing stops it.
  void try_every_move() {
    Scout scout(task_);
    Descent descent;
    for (int slot = 0; slot < std::ssize(totals_); ++slot) {
      tree_.descend(slot, descent);
      totals_[slot].wins = is_among(root_.mover(), scout.explore(descent).winners());
      record(descent);
    }
    task_.done = is_settled();
  }

  void work(bool is_main, std::size_t batch_size) {
    Scout scout(task_);
    std::vector<Descent> batch(batch_size);
    for (bool is_explored = false;; is_explored = true) {
      {
        const std::scoped_lock lock(mutex_);
        for (const Descent& descent : std::span(batch).first(is_explored ? batch_size : 0)) record(descent);
        if (is_main) keep_pace();
        if (task_.done) return;
        for (Descent& descent : batch) tree_.descend(choose_root_move(), descent);
      }
      for (Descent& descent : batch) scout.explore(descent);
    }
  }

  Report report() const {
    std::vector<int> slots = ranking(totals_.size());
    slots.resize(line_count_);
    // Several lines get about the same visits, so their scores must order them.
    std::ranges::stable_sort(slots, std::greater(), [&](int slot) {
      return std::pair(totals_[slot].wins, totals_[slot].lead / totals_[slot].count + bias(slot));
    });
    std::vector<Line> lines;
    lines.reserve(slots.size());
    for (const int slot : slots) lines.push_back(line_of(slot));
    return task_.report(std::move(lines));
  }

 private:
  // Sums over the descents through one of the root's moves.
  struct Totals {
    double count = 0;
    double lead = 0;
    ByArmy<double> chances;
    bool wins = false;  // at once
  };

  float bias(int slot) const { return static_cast<float>(task_.candidates[slot].bias) / one_move; }

  void record(const Descent& descent) {
    tree_.back_up(descent, root_);
    Totals& totals = totals_[descent.slots[0]];
    ++totals.count;
    totals.lead += descent.prospects.leads[root_.mover()];
    for (const Army army : root_.seats()) totals.chances[army] += descent.prospects.chances[army];
    selective_depth_ = std::max(selective_depth_, descent.length);
    task_.nodes += descent.nodes;
    ++descents_;
  }

  // The best `count` of the root's moves come first.
  std::vector<int> ranking(std::size_t count) const {
    const auto merit = [&](int slot) {
      const Edge& edge = tree_.root_edges()[slot];
      // One look at a move that the network would never play is apt to flatter it.
      const float appeal = edge.value + bias(slot) + 0.05F * std::log(static_cast<float>(edge.prior));
      return std::tuple(totals_[slot].wins, edge.visits, appeal, -slot);
    };
    std::vector<int> slots(totals_.size());
    std::iota(slots.begin(), slots.end(), 0);
    std::vector<decltype(merit(0))> merits(slots.size());
    std::ranges::transform(slots, merits.begin(), merit);
    std::ranges::partial_sort(slots, slots.begin() + count, std::greater(), [&](int slot) { return merits[slot]; });
    return slots;
  }

  // The lines take turns, and each chooses among the moves that no line above it has.
  int choose_root_move() {
    if (line_count_ > 1 && turn_ % (4 * line_count_) == 0) order_ = ranking(line_count_);
    const std::size_t line = turn_++ % line_count_;
    const auto taken = std::span(order_).first(line);
    const float root_of_visits = std::sqrt(static_cast<float>(descents_) / static_cast<float>(line_count_));
    int best = 0;
    float highest = -1e9F;
    for (int slot = 0; slot < std::ssize(totals_); ++slot) {
      const Edge& edge = tree_.root_edges()[slot];
      const float urge = tree_.urgency(edge, edge.value + bias(slot), root_of_visits);
      if (urge <= highest || std::ranges::find(taken, slot) != taken.end()) continue;
      best = slot;
      highest = urge;
    }
    return best;
  }

  bool is_settled() const {
    const Limits& limits = task_.limits;
    if (depth_ >= std::min(limits.depth.value_or(most_plies), deepest_multiplayer_iteration)) return true;
    // This search proves no win but one on the move.
    if (limits.mate && depth_ >= std::min(2 * std::min(*limits.mate, most_plies) + 4, 12)) return true;
    if (limits.is_timed() && totals_.size() == 1) return true;
    return task_.should_stop() || std::ranges::count(totals_, true, &Totals::wins) >= std::ptrdiff_t(line_count_) ||
           descents_ > INT32_MAX;
  }

  // Counts the iterations, reports them, and ends the search.
  void keep_pace() {
    const std::uint64_t nodes = task_.nodes;
    const bool deepens = nodes >= nodes_at_depth(depth_ + 1);
    if (!deepens && nodes < next_look_) return;
    next_look_ = std::min(nodes + nodes_between_looks, task_.limits.nodes.value_or(UINT64_MAX));
    depth_ += deepens ? 1 : 0;
    if (is_settled()) task_.done = true;
    if (deepens && !task_.done && task_.reporter) task_.reporter(report());
  }

  Line line_of(int slot) const {
    const Totals& totals = totals_[slot];
    const Score score =
        totals.wins ? Score{win_in(1), 1} : Score{static_cast<int>(std::lround(one_move * totals.lead / totals.count))};
    Line line{depth_, selective_depth_, score, std::nullopt, legal_line(task_.game, tree_.line(slot))};
    ByArmy<float> chances;
    for (const Army army : root_.seats()) chances[army] = static_cast<float>(totals.chances[army] / totals.count);
    if (root_.seat_count() > 1) set_chances(line, root_, chances);
    return line;
  }

  Task& task_;
  const Position& root_;
  std::mutex mutex_;  // guards all that follows
  MultiplayerTree tree_;
  std::vector<Totals> totals_;
  std::size_t line_count_;
  std::vector<int> order_;
  std::size_t turn_ = 0;
  std::uint64_t descents_ = 0;
  std::uint64_t next_look_ = 0;
  int depth_ = 1;
  int selective_depth_ = 0;
};

}  // namespace

Report search_multiplayer(Task& task, ThreadPool& pool) {
  MultiplayerSearch search(task);
  search.try_every_move();
  if (task.done) return search.report();
  pool.lead([&](int thread) {
    if (thread == 0) pool.recruit();
    try {
      search.work(thread == 0, pool.size() > 1 ? shared_batch : 1);
    } catch (...) {
      task.done = true;
      throw;
    }
  });
  return search.report();
}

}  // namespace yueqi::checkers
