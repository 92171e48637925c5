#pragma once

#include <cstdint>
#include <ostream>
#include <string>
#include <vector>

#include "tools/train/nnue/corpus.h"
#include "tools/train/nnue/growth.h"
#include "tools/train/nnue/loss.h"

namespace yueqi::training {

struct TrainOptions {
  std::vector<std::string> shards;
  std::string output;
  ShapeChoice shape;       // the rest is the default, or as in the network to go on from
  std::string start_from;  // that network, if any; also the anchor's
  int epochs = 6;
  double rate = 0.001;
  double decay = 0.02;
  Labelling labelling;
  std::uint64_t window = 4'000'000;  // the positions that are read, labelled and shuffled together
  int threads = 1;
  std::uint64_t seed = 1;
  Objective objective;
  bool may_relabel = true;

  // Whether each window's labels take the scores of the network as it is by then. A new one has none worth taking.
  bool relabels() const { return may_relabel && !start_from.empty(); }
};

// What training starts from. Throws Error for a shape that cannot be had.
FloatNetwork starting_network(const TrainOptions& options);

// Trains and writes a network. After each window the state goes to OUTPUT.checkpoint, from which the same call goes
// on. Returns false if the process was interrupted first.
bool run_training(TrainOptions options, std::ostream& log);

}  // namespace yueqi::training
