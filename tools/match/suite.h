// `yueqi match suite`: openings from games, picked by their scores.
#pragma once

#include <string>
#include <vector>

#include "tools/console/search_options.h"
#include "tools/match/config.h"

namespace yueqi::match {

struct SuiteRequest {
  static constexpr int usual_plies = 12;
  static constexpr int usual_window = 100;

  std::vector<std::string> paths;
  std::string output;  // empty: standard output
  // The lead of whichever side is ahead.
  int min_score = 0;
  int max_score = usual_window;
  int nodes = 20'000;
  int count = 0;  // the most to keep; 0 is all
  terminal::SearchOptions search;
};

// `config` gives the variant, the rules, the plies, the encoding and `force`. Throws Error.
void suite_command(const SuiteRequest& request, MatchConfig config);

}  // namespace yueqi::match
