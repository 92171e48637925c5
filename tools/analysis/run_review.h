// `yueqi review`.
#pragma once

#include <iosfwd>
#include <optional>
#include <string>

#include "tools/console/search_options.h"
#include "tools/console/style.h"

namespace yueqi::review {

struct ReviewOptions {
  std::string record;
  std::string output;
  int game = 1;
  std::string notation = "iccs";
  terminal::SearchOptions search;
  bool ascii = false;
  std::optional<RepetitionRule> repetition;  // default: the record's own, or else the Asian
  std::string encoding;                      // of the record; empty: detected
  bool force = false;
};

// Throws Error, and for all that can be foreseen before the analysis starts.
void run_review(const ReviewOptions& options, terminal::Style style, std::ostream& out);

}  // namespace yueqi::review
