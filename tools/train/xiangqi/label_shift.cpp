#include "tools/train/xiangqi/label_shift.h"

#include "engine/xiangqi/nnue/network.h"

namespace yueqi::training {

void LabelShift::apply(Sample& sample) const {
  if (weights.empty()) return;
  const float sign = sample.side_to_move == xiangqi::Side::red ? 1 : -1;
  const float lead = sign * static_cast<float>(sample.score) / xiangqi::Network::score_per_logit;
  const float wins = sample.target * std::exp(sign * ShiftInputs(sample.position(), lead).weighed(weights));
  sample.target = wins / (wins + (1 - sample.target));
}

}  // namespace yueqi::training
