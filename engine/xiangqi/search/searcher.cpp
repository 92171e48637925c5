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

}  // namespace

Searcher::Searcher(std::size_t hash_megabytes, const std::shared_ptr<const Network>& network) : table_(hash_megabytes) {
  set_up(1, network);
}

Searcher::~Searcher() = default;

void Searcher::set_up(int threads, const std::shared_ptr<const Network>& network) {
  auto pool = std::make_unique<ThreadPool>(threads);
  std::vector<std::unique_ptr<Worker>> workers(threads);
  for (int index = 0; index < threads; ++index) workers[index] = std::make_unique<Worker>(table_, network, index == 0);
  pool_ = std::move(pool);
  workers_ = std::move(workers);
  // The table holds evaluations too.
  table_.clear();
}

void Searcher::set_tablebases(std::shared_ptr<const Tablebases> tablebases) {
  tablebases_ = std::move(tablebases);
  table_.clear();
}

void Searcher::forget() {
  table_.clear();
  for (const auto& worker : workers_) worker->forget();
}

SearchResult Searcher::search(const Game& game, const MoveList& moves, const Rules& rules, const Limits& limits,
                              const SearchControl& control, const Listener& listener) {
  const Tablebases* endings = limits.ignores_tablebases ? nullptr : tablebases();
  const TablebaseRoot root(endings, game, rules, moves, limits.multi_pv);
  const TimeBudget budget(limits, parameters_.time_moves_expected);
  SearchTask task{game, root.moves(), rules, limits, budget, control, parameters_, endings, workers_, {}};
  task.after_iteration = [&] {
    if (listener) listener(result_of(*workers_[0], task, root));
  };
  table_.new_search();
  for (const auto& worker : workers_) worker->prepare(task);
  pool_->run([&](int index) {
    try {
      workers_[index]->deepen();
    } catch (...) {
      // Only the listener can throw. The other threads must not search on for ever.
      task.finished = true;
      throw;
    }
  });
  return result_of(limits.multi_pv == 1 && !limits.depth ? most_trusted_worker() : *workers_[0], task, root);
}

const Worker& Searcher::most_trusted_worker() const {
  const Worker* chosen = workers_[0].get();
  for (const auto& worker : workers_) {
    const RootMove& best = chosen->root_moves()[0];
    const RootMove& other = worker->root_moves()[0];
    if (other.depth > 0 && other.score > best.score && (other.depth >= best.depth || is_mate(other.score))) {
      chosen = worker.get();
    }
  }
  return *chosen;
}

}  // namespace yueqi::xiangqi
