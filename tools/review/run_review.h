// `yueqi review`.
#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "tools/console/search_options.h"
#include "tools/display/style.h"

namespace yueqi::review {

struct ReviewOptions {
  std::vector<std::string> paths;  // none: standard input
  std::string output;
  std::optional<int> game;
  std::string notation = "iccs";
  terminal::SearchOptions search;
  bool ascii = false;
  std::optional<RepetitionRule> repetition;  // default: the record's own, or else the Asian
  std::optional<int> no_capture_ply_limit;   // default: the record's own, or else the rule set's
  std::string encoding;                      // of the records; empty: detected
  bool force = false;
  bool all = false;  // of a lone file, which otherwise gives one game
  bool json = false;
  bool summary = false;      // print the players alone
  std::string puzzles;       // a file to write
  bool strict = false;       // fail at the end if a game or file was skipped
  RuleSettings house_rules;  // for checkers records that state none
  std::string collection;    // whose aliases join names
};

// Throws Error, and for all that can be foreseen before the analysis starts.
void run_review(ReviewOptions options, terminal::Style style, std::ostream& out);

}  // namespace yueqi::review
