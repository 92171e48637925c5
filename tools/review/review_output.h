// The files that `yueqi review` writes.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/base/file_lock.h"
#include "tools/review/puzzles.h"
#include "tools/review/review_reports.h"
#include "tools/review/run_review.h"

namespace yueqi::review {

// What the name of such a file has before its extension.
constexpr std::string_view unfinished_suffix = ".unfinished";

class ReviewFiles {
 public:
  // Checks and locks the files, so that no search is wasted. Throws Error.
  ReviewFiles(const ReviewOptions& options, std::span<const std::string> inputs, bool takes_many);

  void add(const ReviewedGame& game, std::span<const Puzzle> puzzles);
  // Returns a line on each file. Work that is not finished replaces no file, and is written beside it.
  std::vector<Sentence> write(const Roster& roster, bool is_finished) const;

 private:
  const ReviewOptions& options_;
  vault::Notation notation_;
  bool is_page_;
  std::optional<FileLock> output_lock_;
  std::optional<FileLock> puzzles_lock_;
  std::vector<std::string> games_;
  PuzzleFile puzzles_;
};

}  // namespace yueqi::review
