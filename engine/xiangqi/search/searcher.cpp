#include "engine/xiangqi/search/searcher.h"

#include "engine/xiangqi/search/tablebase_root.h"
#include "engine/xiangqi/search/worker.h"

namespace yueqi::xiangqi {
namespace {

SearchResult result_of(const Worker& worker, const SearchTask& task, const TablebaseRoot& root) {
  SearchResult result{{}, task.nodes(), static_cast<std::uint64_t>(root.hits())};
  for (const auto& any : task.workers) result.tablebase_hits += any->tablebase_hits();
  for (const RootMove& move : worker.root_moves()) {
    if (move.score == no_score || std::ssize(result.lines) == std::max(task.limits.multi_pv, 1)) break;
    result.lines.push_back(move);
  }
  root.correct(result.lines);
  return result;
}

// For the first of two searches that share these limits. It ends by itself.
Limits first_half(const Limits& limits) {
  constexpr std::uint64_t most_nodes = 1'000'000;
  Limits half{.depth = limits.depth, .nodes = most_nodes, .overhead = limits.overhead};
  if (limits.infinite) return half;
  half.nodes =
      std::min({most_nodes, limits.nodes.value_or(UINT64_MAX) / 2 + 1, limits.soft_nodes.value_or(UINT64_MAX)});
  const TimeBudget budget(limits, Parameters{}.time_moves_expected);
  if (const auto time = budget.soft_limit() ? budget.soft_limit() : budget.hard_limit())
    half.move_time = std::chrono::duration_cast<Milliseconds>(*time / 2);
  return half;
}

}  // namespace

Searcher::Searcher(std::size_t hash_megabytes, const std::shared_ptr<const Network>& network) : table_(hash_megabytes) {
  set_up(1, network);
}

Searcher::~Searcher() = default;

void Searcher::set_up(int threads, const std::shared_ptr<const Network>& network) {
  auto pool = std::make_unique<ThreadPool>(threads);
  std::vector<std::unique_ptr<Worker>> workers(threads);
  // Each thread makes its own, so that its memory lies near its processor.
  pool->run([&](int index) { workers[index] = std::make_unique<Worker>(table_, network, index == 0); });
  pool_ = std::move(pool);
  workers_ = std::move(workers);
  // The table holds evaluations too.
  if (!table_.is_empty()) table_.clear(*pool_);
}

void Searcher::resize_table(std::size_t megabytes) {
  table_.resize(megabytes);
  table_.clear(*pool_);
}

void Searcher::set_tablebases(std::shared_ptr<const Tablebases> tablebases) {
  tablebases_ = std::move(tablebases);
  table_.clear(*pool_);
}

void Searcher::forget() {
  table_.clear(*pool_);
  pool_->run([&](int index) { workers_[index]->forget(); });
}

SearchResult Searcher::search(const Game& game, const MoveList& moves, const Rules& rules, const Limits& limits,
                              const SearchControl& control, const Listener& listener, std::span<const int> biases) {
  constexpr int near_limit = 8;
  const int plies_left = rules.no_capture_limit() - game.no_capture_plies();
  if (rules.no_capture_limit() == 0 || plies_left > near_limit || plies_left <= 0 || !biases.empty())
    return run(game, moves, rules_going_on(game, rules), limits, control, listener, biases);

  // Most moves lead to a draw now. The game may go on all the same, so the best one for that wins a tie.
  const SearchResult going_on = run(game, moves, {rules.repetition, 0}, first_half(limits), control, {}, {});
  std::vector<int> ties;
  for (const Move move : moves) ties.push_back(move == going_on.lines[0].move ? 1 : 0);
  Limits rest = limits;
  if (rest.nodes) *rest.nodes -= std::min(*rest.nodes - 1, going_on.nodes);
  SearchResult result = run(game, moves, rules, rest, control, listener, ties);
  result.nodes += going_on.nodes;
  return result;
}

SearchResult Searcher::run(const Game& game, const MoveList& moves, const Rules& rules, const Limits& limits,
                           const SearchControl& control, const Listener& listener, std::span<const int> biases) {
  const Tablebases* endings = limits.ignores_tablebases ? nullptr : tablebases();
  const TablebaseRoot root(endings, game, rules, moves, limits.multi_pv);
  const TimeBudget budget(limits, parameters_.time_moves_expected);
  std::vector<RootMove> root_moves;
  root_moves.reserve(root.moves().size());
  for (const Move move : root.moves()) {
    root_moves.emplace_back(move).bias = biases.empty() ? 0 : biases[std::ranges::find(moves, move) - moves.begin()];
  }
  SearchTask task{game, root_moves, rules, limits, budget, control, parameters_, endings, *pool_, workers_, {}};
  task.after_iteration = [&] {
    if (listener) listener(result_of(*workers_[0], task, root));
  };
  table_.new_search();
  for (const auto& worker : workers_) worker->reset_counts();
  pool_->lead([&](int index) {
    try {
      workers_[index]->deepen(task);
    } catch (...) {
      // Only the listener can throw. The other threads must not search on for ever.
      task.finished = true;
      throw;
    }
  });
  return result_of(limits.multi_pv == 1 && !limits.depth && !task.is_biased ? most_trusted_worker() : *workers_[0],
                   task, root);
}

const Worker& Searcher::most_trusted_worker() const {
  const Worker* chosen = workers_[0].get();
  for (const auto& worker : workers_) {
    if (worker->root_moves().empty()) continue;
    const RootMove& best = chosen->root_moves()[0];
    const RootMove& other = worker->root_moves()[0];
    if (other.depth > 0 && other.score > best.score && (other.depth >= best.depth || is_mate(other.score))) {
      chosen = worker.get();
    }
  }
  return *chosen;
}

}  // namespace yueqi::xiangqi
