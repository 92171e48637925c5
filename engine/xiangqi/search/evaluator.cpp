#include "engine/xiangqi/search/evaluator.h"

namespace yueqi::xiangqi {

int Evaluator::fresh_score(const Position& position) const {
  if (!network_) return classic_.evaluate(position, classic_.placement_sum(position));
  if (network_->flat) return network_->flat->evaluate(position);
  return Accumulators(*network_, 0, best_instructions()).assess(0, position).score;
}

int evaluate(const Position& position, std::shared_ptr<const Network> network) {
  Evaluator evaluator(std::move(network));
  evaluator.reset(position);
  return evaluator.evaluate(position);
}

}  // namespace yueqi::xiangqi
