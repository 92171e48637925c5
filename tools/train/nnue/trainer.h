#pragma once

#include <cstdint>
#include <ostream>
#include <string>
#include <vector>

#include "engine/xiangqi/nnue/network.h"
#include "tools/train/nnue/corpus.h"
#include "tools/train/nnue/loss.h"

namespace yueqi::training {

struct TrainOptions {
  std::vector<std::string> shards;
  std::string output;
  xiangqi::NetworkShape shape;
  std::string start_from;  // a network to go on from, whose shape then holds; also the anchor's network
  int epochs = 1;
  double rate = 0.001;
  double decay = 0.05;
  Labelling labelling;
  std::uint64_t window = 16'000'000;  // the positions that are in memory, and shuffled, together
  int threads = 1;
  std::uint64_t seed = 1;
  Objective objective;
};

// Trains and writes a network. After each window the state goes to OUTPUT.checkpoint, from which the same call goes
// on. Returns false if the process was interrupted first.
bool run_training(TrainOptions options, std::ostream& log);

}  // namespace yueqi::training
