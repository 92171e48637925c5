#include "engine/xiangqi/search/levels.h"

#include <cmath>

namespace yueqi::xiangqi {
namespace {

// Spaced by matches between neighbours, so that each level is about 100 Elo above the last.
constexpr std::array<double, 20> skill_by_level{0,    1.15, 2.15, 2.85, 3.45, 3.95, 4.45, 4.92,  5.3,  5.6,
                                                5.82, 5.95, 6.35, 7.1,  7.95, 8.85, 9.6,  10.35, 11.1, 11.85};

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

Level::Level(int number) : skill_(skill_by_level[std::clamp(number, 0, 19)]) {}

Limits Level::narrowed(Limits limits) const {
  const double nodes = 30 * std::pow(1.45, skill_);
  limits.soft_nodes = std::min(limits.soft_nodes.value_or(UINT64_MAX), static_cast<std::uint64_t>(nodes));
  limits.multi_pv = std::max(limits.multi_pv, 4);
  limits.ignores_tablebases = true;
  return limits;
}

void Level::choose(SearchResult& result, const Position& position, const MoveList& moves, Random& random) const {
  const double weakness = 1 - skill_ / 20;
  const double blur = 110 * weakness * weakness;
  auto& lines = result.lines;
  if (random.fraction() < 0.6 - 0.1 * skill_ && !is_win(lines[0].score)) {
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
