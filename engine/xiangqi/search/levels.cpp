#include "engine/xiangqi/search/levels.h"

namespace yueqi::xiangqi {
namespace {

// The index of the best score after each is blurred by noise of about `blur` points.
template <typename Range, typename ScoreOf>
std::size_t pick_blurred(const Range& choices, const ScoreOf& score_of, double blur, Random& random) {
  std::size_t best = 0;
  double best_value = -1e9;
  for (std::size_t at = 0; at < static_cast<std::size_t>(choices.size()); ++at) {
    const double value = score_of(choices[at]) + blur * 2 * (random.fraction() + random.fraction() - 1);
    if (value > best_value) std::tie(best, best_value) = std::pair(at, value);
  }
  return best;
}

// How a move looks if the opponent were not to answer. The classic terms like captures, threats and development.
int first_impression(Position position, Move move, Evaluator& evaluator) {
  position.make(move);
  evaluator.reset(position);
  return -evaluator.evaluate(position);
}

}  // namespace

Limits Level::narrowed(Limits limits) const {
  double nodes = 30;
  for (int level = 0; level < number_; ++level) nodes *= 1.45;
  limits.soft_nodes = std::min(limits.soft_nodes.value_or(UINT64_MAX), static_cast<std::uint64_t>(nodes));
  limits.multi_pv = std::max(limits.multi_pv, 5 - number_ / 5);
  return limits;
}

void Level::choose(SearchResult& result, const Position& position, const MoveList& moves, Random& random) const {
  const double weakness = (20 - number_) / 20.0;
  const double blur = 110 * weakness * weakness;
  auto& lines = result.lines;
  if (random.fraction() < 0.6 - 0.1 * number_ && !is_win(lines[0].score)) {
    Evaluator evaluator(nullptr);
    const auto impression = [&](Move move) { return first_impression(position, move, evaluator); };
    RootMove careless(moves[pick_blurred(moves, impression, blur / 3, random)]);
    careless.score = impression(careless.move);
    careless.depth = 1;
    std::erase_if(lines, [&](const RootMove& line) { return line.move == careless.move; });
    lines.insert(lines.begin(), careless);
  } else if (!is_decisive(lines[0].score)) {
    const auto chosen = lines.begin() + pick_blurred(lines, std::mem_fn(&RootMove::score), blur, random);
    std::rotate(lines.begin(), chosen, chosen + 1);
  }
}

}  // namespace yueqi::xiangqi
