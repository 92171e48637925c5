#pragma once

#include "engine/base/thread_pool.h"
#include "tools/train/adam.h"
#include "tools/train/nnue/backpropagation.h"

namespace yueqi::training {

// Fits a network batch by batch. The threads share out first the samples and then the rows of the first layer. A threat
// feature's row moves, and decays, only in a batch that has that feature.
class Optimiser {
 public:
  static constexpr int run_length = Backpropagation::run_length;

  // Nothing else may change the network's first layer from here on.
  Optimiser(FloatNetwork& network, Adam& adam, ThreadPool& pool, Objective objective = {});

  // Returns the sum of the squared errors of the chosen runs. Run N is `run_length` samples from N times that on.
  double find_gradient(std::span<const Sample> samples, std::span<const std::uint32_t> runs);
  // Follows that gradient. In proportion to `rate` times `decay`, it also draws each piece's rows together and shrinks
  // the threat features' and, a little, the other weights.
  void step(float rate, float decay);

  std::vector<float> logits(std::span<const Sample> samples);

 private:
  struct Step;

  [[gnu::always_inline]] inline void step_piece(int type, const Step& step);
  [[gnu::always_inline]] inline void step_threat(int row, const Step& step);
  [[gnu::always_inline]] inline void step_dense(const Step& step);
  void round_rows(int first, int count, float kept, float largest);

  FloatNetwork& network_;
  Adam& adam_;
  ThreadPool& pool_;
  HugeVector<std::int16_t> rounded_;
  std::vector<Backpropagation> parts_;
};

}  // namespace yueqi::training
