#include "engine/xiangqi/search/evaluator.h"

namespace yueqi::xiangqi {

int Evaluator::fresh_score(const Position& position) const {
  if (!nnue_) return classic_.evaluate(position, classic_.placement_sum(position));
  Nnue fresh(nnue_->network(), 0);
  fresh.reset(position);
  return fresh.evaluate(0, position);
}

int evaluate(const Position& position, std::shared_ptr<const Network> network) {
  Evaluator evaluator(std::move(network));
  evaluator.reset(position);
  return evaluator.evaluate(position);
}

}  // namespace yueqi::xiangqi
