// The match runner's entry point.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "tools/match/config.h"
#include "tools/rating/statistics.h"

namespace yueqi::match {

struct Results;

// Any member may be empty. They are called from the match's threads; only `interrupted` from several at once.
struct MatchObserver {
  std::function<bool()> interrupted;  // true ends the match within a moment, and the running games are dropped
  std::function<void(const std::string&)> warning;
  std::function<void(const std::string&)> note;
  std::function<void(const std::string&)> status;  // one line, before the first game and after each
  std::function<void(const Results&)> game_over;
};

struct MatchResult {
  Tally tally;    // the first engine's wins, draws and losses against all the others
  Rating rating;  // its Elo with the 95% interval
  Sprt::Decision decision = Sprt::Decision::none;
  std::int64_t faults = 0;  // the games that any engine lost by a crash, hang, flood, overrun or illegal move
  bool finished = false;    // false if the match was interrupted
  std::string standings;
};

// Throws Error for a bad configuration, an engine that does not start, or a file that cannot be written.
MatchResult run_match(const MatchConfig& config, const MatchObserver& observer = {});

}  // namespace yueqi::match
