#pragma once

#include <cstdint>
#include <ostream>
#include <string>
#include <vector>

#include "engine/xiangqi/nnue/network.h"
#include "tools/train/xiangqi/dataset.h"
#include "tools/train/xiangqi/loss.h"
#include "tools/train/xiangqi/shift_fit.h"

namespace yueqi::training {

struct TrainOptions {
  std::vector<std::string> shards;
  std::string output;
  xiangqi::NetworkShape shape;
  std::string start_from;  // a network to go on from, whose shape then holds, except that it may gain guides
  int epochs = 12;
  double rate = 0.003;
  double decay = 0.05;
  Labelling labelling;
  std::uint64_t window = 16'000'000;  // the positions that are in memory, and shuffled, together
  int threads = 1;
  std::uint64_t seed = 1;
  Loss loss = Loss::squared;
  DeepGames deep;     // if there are any, they shift the labels; that needs start_from
  double anchor = 0;  // the part of a label that is start_from's own score
};

// Trains and writes a network. After each window the state goes to OUTPUT.checkpoint, from which the same call goes
// on. Returns false if the process was interrupted first.
bool run_training(TrainOptions options, std::ostream& log);

}  // namespace yueqi::training
