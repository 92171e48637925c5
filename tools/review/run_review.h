// `yueqi review`.
#pragma once

#include <iosfwd>
#include <string>

#include "tools/terminal/effort.h"
#include "tools/terminal/style.h"

namespace yueqi::review {

struct ReviewOptions {
  std::string record;
  std::string output;
  int game = 1;
  std::string notation = "iccs";
  terminal::Effort effort;
  bool ascii = false;
};

// Throws Error, and for all that can be foreseen before the analysis starts.
void run_review(const ReviewOptions& options, terminal::Style style, std::ostream& out);

}  // namespace yueqi::review
