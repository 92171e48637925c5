// `yueqi solve`.
#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "tools/console/search_options.h"
#include "tools/display/style.h"

namespace yueqi::terminal {

struct SolveOptions {
  std::vector<std::string> fen;  // its words
  std::string notation = "iccs";
  SearchOptions search;
  std::optional<int> max_moves;
  bool checks_only = false;
  bool ascii = false;
  bool json = false;
  RuleSettings rules;
  std::string file;      // of positions; "-" is standard input
  std::string encoding;  // of that; empty: detected
};

// Throws Error for a bad position or option, at the end if it was a line of a list.
void run_solve(const SolveOptions& options, Style style, std::ostream& out);

}  // namespace yueqi::terminal
