// Keeps a match's results and its files in step.
#pragma once

#include <optional>
#include <string>

#include "tools/match/append_file.h"
#include "tools/match/results.h"

namespace yueqi::match {

// Release 0.8.0 played 50 rounds without a capture under every rule set. Unless it is given a limit, a match that was
// begun so is resumed so.
MatchConfig with_stored_limit(MatchConfig config);

// A game goes to the PGN file first and counts once the JSON file has it, so a kill at any moment leaves at most a
// part of one game too many in the PGN file. Resuming removes that.
class Recorder {
 public:
  // Starts from `empty`, or from the JSON file if the match is resumed. Throws Error if that file is another match's,
  // if a new match would overwrite anything but a finished run of itself, or if a file cannot be written.
  Recorder(const MatchConfig& config, Results empty);

  const Results& results() const { return results_; }
  // What resuming found amiss; empty if nothing.
  const std::string& warning() const { return warning_; }
  void record(const Fixture& fixture, const GameRecord& game);

 private:
  void resume();
  void remove_uncounted_game(std::uint64_t counted_size) const;
  void save();

  const MatchConfig& config_;
  Results results_;
  std::string event_;
  std::string warning_;
  std::optional<AppendFile> pgn_;
  std::optional<AppendFile> epd_;
};

}  // namespace yueqi::match
