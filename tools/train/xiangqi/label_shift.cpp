#include "tools/train/xiangqi/label_shift.h"

namespace yueqi::training {

void LabelShift::apply(std::span<Sample> samples) const {
  if (weights.empty()) return;
  UnitReader reader(network);
  for (Sample& sample : samples) {
    const xiangqi::Position position = sample.position();
    const float lead = reader.turn_to(position);
    const float sign = sample.side_to_move == xiangqi::Side::red ? 1 : -1;
    const float shift = ShiftInputs(position, lead, reader.readings(norms)).weighed(weights);
    const float wins = sample.target * std::exp(sign * shift);
    sample.target = wins / (wins + (1 - sample.target));
  }
}

}  // namespace yueqi::training
