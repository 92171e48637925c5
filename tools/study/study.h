// The work behind `yueqi vault study`.
#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "tools/collection/typed_line.h"
#include "tools/console/search_options.h"

namespace yueqi::study {

struct StudyOptions {
  static constexpr std::uint64_t usual_nodes = 1'000'000;

  std::string file;
  vault::TypedLine line;
  std::optional<std::uint64_t> positions;  // it ends at the first of these two
  std::optional<double> minutes;
  std::optional<vault::Side> side;  // that keeps to its repertoire or its best moves
  terminal::SearchOptions search;
  std::vector<std::string> engine;  // the words of another engine; empty for ours
  std::optional<RepetitionRule> repetition;
  std::optional<int> no_capture_ply_limit;
  std::string notation = "iccs";
};

// Shows its progress on a terminal, and stops when it is interrupted. Saves what it has found before it throws Error.
void run_study(const StudyOptions& options, std::ostream& stream);

}  // namespace yueqi::study
