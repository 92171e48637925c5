#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "engine/base/thread_pool.h"
#include "engine/search/hash_table.h"
#include "engine/search/limits.h"
#include "engine/search/search_control.h"
#include "engine/xiangqi/board/move_generation.h"
#include "engine/xiangqi/rules/outcome.h"
#include "engine/xiangqi/search/parameters.h"
#include "engine/xiangqi/search/root_move.h"

namespace yueqi::xiangqi {

class Tablebases;
class Worker;

struct SearchResult {
  std::vector<RootMove> lines;  // the best first; at most Limits::multi_pv, and at least one
  std::uint64_t nodes = 0;
  std::uint64_t tablebase_hits = 0;
};

// The xiangqi search with all that it owns: a hash table, threads and their histories.
class Searcher {
 public:
  using Listener = std::function<void(const SearchResult&)>;

  // Without a network it uses the classic evaluation.
  Searcher(std::size_t hash_megabytes, const std::shared_ptr<const Network>& network);
  ~Searcher();

  // Throws Error, and changes nothing, if the threads cannot be started.
  void set_up(int threads, const std::shared_ptr<const Network>& network);
  // Null for none. Forgets what was learned without them.
  void set_tablebases(std::shared_ptr<const Tablebases> tablebases);
  const Tablebases* tablebases() const { return tablebases_.get(); }
  // Throws Error, and changes nothing, if the memory is not to be had.
  void resize_table(std::size_t megabytes);
  const HashTable& table() const { return table_; }
  Parameters& parameters() { return parameters_; }
  void forget();

  // Chooses among `moves`, which must be legal and not empty. The listener hears of each iteration but the last.
  // `biases`, if any, are those of RootMove for each of `moves`. A game that has gone on past its no-capture limit is
  // searched without one.
  SearchResult search(const Game& game, const MoveList& moves, const Rules& rules, const Limits& limits,
                      const SearchControl& control, const Listener& listener = {}, std::span<const int> biases = {});

 private:
  SearchResult run(const Game& game, const MoveList& moves, const Rules& rules, const Limits& limits,
                   const SearchControl& control, const Listener& listener, std::span<const int> biases);
  const Worker& most_trusted_worker() const;

  HashTable table_;
  Parameters parameters_;
  std::shared_ptr<const Tablebases> tablebases_;
  std::unique_ptr<ThreadPool> pool_;
  std::vector<std::unique_ptr<Worker>> workers_;
};

}  // namespace yueqi::xiangqi
