#pragma once

#include <cstdint>
#include <ostream>
#include <string>

#include "tools/train/datagen/selfplay.h"
#include "tools/train/nnue/trainer.h"

namespace yueqi::training {

struct GenerationOptions {
  std::string folder;
  SelfPlayOptions selfplay;
  TrainOptions training;
  std::string engine;  // the yueqi executable; empty for the one beside this program
  int match_games = 400;
  int match_milliseconds = 1000;  // each side's clock; the increment is a hundredth of it
  std::uint64_t match_nodes = 0;  // if not 0, the match is played at so many nodes a move instead
  int generations = 1;
  int recent = 0;     // if not 0, training takes the shards of only so many of the newest generations
  bool anew = false;  // whether it starts from random weights, not from best.yqnn
};

// Runs the folder's next generations, first going on with an unfinished one: self-play with best.yqnn, training, and a
// match of the new network against best.yqnn, which the winner then becomes. Each step keeps its own state on disk.
// Returns false if the process was interrupted.
bool run_generation(const GenerationOptions& options, std::ostream& log);

}  // namespace yueqi::training
