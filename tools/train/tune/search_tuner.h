// Tunes the search's parameters by simultaneous perturbation (SPSA): every pair of games moves all of them a little
// towards whichever of two opposite random trials won.
#pragma once

#include <string>
#include <vector>

#include "engine/base/random.h"
#include "engine/xiangqi/search/parameters.h"
#include "tools/train/datagen/selfplay.h"

namespace yueqi::training {

class SearchTuner {
 public:
  struct Trial {
    xiangqi::Parameters up;
    xiangqi::Parameters down;
  };

  // Starts from the built-in values. Without a clock, those of time management stay as they are.
  explicit SearchTuner(bool has_clock = false);

  Trial propose(Random& random) const;
  // `lead` is the wins less the losses of `up`; `rate` is the share of a step that one such win moves a parameter.
  void learn(const Trial& trial, double lead, double rate);

  xiangqi::Parameters parameters() const;
  // The text of engine/xiangqi/search/parameters.inc.
  std::string source() const;

 private:
  bool has_clock_;
  std::vector<double> values_;
};

// Plays at equal nodes or equal time. The games go to the shard as in self-play, and the values so far to `table`.
bool run_search_tuning(const SelfPlayOptions& options, const std::string& table, double rate);

}  // namespace yueqi::training
