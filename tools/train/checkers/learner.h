#pragma once

#include <memory>
#include <vector>

#include "engine/base/random.h"
#include "engine/checkers/eval/network.h"
#include "tools/train/checkers/samples.h"
#include "tools/train/common/adam.h"

namespace yueqi::checkers::training {

// Sums over samples.
struct Losses {
  double squared_error = 0;  // of the score, in hundredths of a move
  double surprise = 0;       // minus the logarithm of the chance given to the best move
  double hits = 0;           // the best move was the most promising
  double samples = 0;
};

// The network in floating point, with what gradient descent needs.
class Learner {
 public:
  explicit Learner(Random& random);
  explicit Learner(const Network& start);

  // Adds the sample's losses, and keeps its gradient for the next step().
  void study(const Sample& sample, Losses& losses) { pass(sample, losses, true); }
  void test(const Sample& sample, Losses& losses) { pass(sample, losses, false); }
  // One step of AdamW.
  void step(float learning_rate);

  std::shared_ptr<const Network> quantised() const;

 private:
  using Weights = NetworkWeights<float>;
  using Hidden = std::array<float, features::hidden_count>;

  void pass(const Sample& sample, Losses& losses, bool learns);
  float output(const Hidden& hidden, int which) const;
  void blame_output(int which, float blame, const Hidden& hidden, Hidden& hidden_blame);
  void judge_moves(const Position& position, Move best, const Hidden& hidden, Losses& losses, Hidden* hidden_blame);

  std::unique_ptr<Weights> weights_ = std::make_unique<Weights>();
  std::unique_ptr<Weights> gradient_ = std::make_unique<Weights>();
  std::vector<yueqi::training::Adam> optimisers_;  // one for each row
};

}  // namespace yueqi::checkers::training
