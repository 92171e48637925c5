// The games that `yueqi review` is given.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "tools/review/run_review.h"
#include "tools/review/subject.h"

namespace yueqi::review {

// The files to read. Folders give none of the pages, puzzle files and unfinished files that a review writes, nor this
// one's output.
std::vector<std::string> input_files(const ReviewOptions& options);

// The one game that is wanted of the file, with a note of anything that the review leaves out. Throws Error.
Subject read_one_game(const std::string& file, const ReviewOptions& options, std::vector<Sentence>& notes);

struct InputTally {
  int games = 0;
  int skipped_games = 0;
  int skipped_files = 0;
};
// Every game with moves, until an interrupt. A bad game or file is complained of, and does not stop the rest.
InputTally read_all_games(std::span<const std::string> files, const ReviewOptions& options,
                          const std::function<void(Subject&)>& visit,
                          const std::function<void(const Sentence&)>& complain);

Sentence input_name(const std::string& file);

}  // namespace yueqi::review
