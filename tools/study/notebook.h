// A vault file that takes the results of searches as they come.
#pragma once

#include <chrono>

#include "engine/search/report.h"
#include "tools/collection/vault_file.h"
#include "vault/book/study/graph.h"

namespace yueqi::study {

// How our own scores are credited.
std::string own_engine_name();

// The score of a line, in the range of a vault's.
int stored_score(const Score& score);

// For one thread at a time. It holds the file's lock, and throws Error as VaultFile does.
class Notebook {
 public:
  // Without a rule it keeps the file's. Refuses another rule than that of the scores in it.
  Notebook(const std::string& file, std::optional<RepetitionRule> rule);

  vault::Graph& graph() { return graph_; }

  // Whether it is time to save: so seldom that saving takes a fiftieth of the time, but at least every 50 s.
  bool is_due() const { return std::chrono::steady_clock::now() >= due_; }
  // Backs all the scores up, and replaces the file. Returns its bytes.
  std::string save();

 private:
  std::chrono::steady_clock::time_point due_ = std::chrono::steady_clock::now();
  vault::VaultFile file_;
  vault::Graph graph_;
};

}  // namespace yueqi::study
