#include "tools/train/xiangqi/label_shift.h"

namespace yueqi::training {

void LabelShift::apply(Sample& sample) const {
  if (weights.empty()) return;
  const float for_red = ShiftInputs(sample.position()).weighed(weights);
  const float wins = sample.target * std::exp(sample.side_to_move == xiangqi::Side::red ? for_red : -for_red);
  sample.target = wins / (wins + (1 - sample.target));
}

}  // namespace yueqi::training
