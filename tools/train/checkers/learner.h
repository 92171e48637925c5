#pragma once

#include "engine/checkers/eval/network.h"
#include "tools/train/checkers/float_layers.h"
#include "tools/train/checkers/samples.h"

namespace yueqi::checkers::training {

// Teaches the two-army network.
class Learner : public FloatLayers<Network> {
 public:
  explicit Learner(Random& random);
  explicit Learner(const Network& start) : FloatLayers(start) {}

  // Adds the sample's losses, and keeps its gradient for the next step().
  void study(const Sample& sample, Losses& losses) { run(sample, losses, true); }
  void test(const Sample& sample, Losses& losses) { run(sample, losses, false); }

 private:
  void run(const Sample& sample, Losses& losses, bool learns);
};

}  // namespace yueqi::checkers::training
