#include "tools/train/xiangqi/label_anchor.h"

#include "engine/xiangqi/search/evaluator.h"

namespace yueqi::training {

void LabelAnchor::apply(std::span<Sample> samples) const {
  if (share == 0) return;
  xiangqi::Evaluator evaluator(network);
  for (Sample& sample : samples) {
    const xiangqi::Position position = sample.position();
    evaluator.reset(position);
    const float own = sigmoid(static_cast<float>(evaluator.evaluate(position)) / xiangqi::Network::score_per_logit);
    const float anchored = std::lerp(sample.target, own, static_cast<float>(share));
    sample.surprise = static_cast<std::int16_t>((sample.target - anchored) * Sample::whole_surprise);
    sample.target = anchored;
  }
}

}  // namespace yueqi::training
