// Who does a command's searching, and where the results go: `--engine` and `--keep`.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tools/console/search_options.h"

namespace yueqi::study {

struct Searchers {
  std::vector<std::string> engine;  // the words of another engine; empty for ours
  bool needs_every_result = false;  // where that engine fails, ours searches the position
  std::string keep;                 // a vault; may be empty
};

// Runs the command, with search.make_player set as they ask. What is to be kept is saved even if it throws.
void run_with(const Searchers& searchers, RepetitionRule rule, terminal::SearchOptions& search,
              const std::function<void()>& command);

}  // namespace yueqi::study
