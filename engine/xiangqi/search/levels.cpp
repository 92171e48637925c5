#include "engine/xiangqi/search/levels.h"

#include <cmath>
#include <numbers>

#include "engine/xiangqi/search/see.h"

namespace yueqi::xiangqi {
namespace {

struct Rung {
  int elo;
  double nodes;
  double temperature;
};

// Spaced by matches between neighbours. Between two rungs the numbers change by equal factors.
constexpr std::array rungs{Rung{800, 20, 1500},      Rung{950, 20, 400},        Rung{1350, 20, 130},
                           Rung{1900, 60, 60},       Rung{2450, 200, 30},       Rung{3000, 600, 14},
                           Rung{3450, 1800, 6},      Rung{3800, 6000, 2},       Rung{4150, 30'000, 0.5},
                           Rung{4450, 200'000, 0.1}, Rung{4800, 3'000'000, 0.1}};

// From here on a level knows the whole vault and the endgame tables.
constexpr int learned_elo = 4000;

// Whether the side to move can take a rook and come out at least this far ahead.
bool wins_rook(const Position& position, int gain) {
  return std::ranges::any_of(legal_moves(position), [&](Move move) {
    return is_in(position.at(move.to()), set_of(Kind::rook)) && see_at_least(position, move, gain);
  });
}

// People overlook a threat, but do not hand over a rook that nothing attacked.
bool gives_rook_away(Position position, Move move) {
  constexpr int clear_loss = 200;
  if (!in_check(position)) {
    position.pass();
    if (wins_rook(position, clear_loss)) return false;
    position.pass();
  }
  const Piece captured = position.make(move);
  return wins_rook(position, clear_loss + see_value(captured, move.to()));
}

// The binary logarithm of how readily each move comes to mind, beside a move with one chance in 32.
std::vector<double> first_impressions(const Position& position, const MoveList& moves) {
  const QuietMoves quiets(position);
  std::array<int, max_moves> policies{};
  Evaluator(embedded_network()).find_policy(position, quiets.all(), policies.data());
  std::vector<double> bits;
  for (const Move move : moves) {
    const auto quiet = std::ranges::find(quiets.all(), move);
    // The policy knows nothing of captures. The larger the prize, the sooner it is seen.
    bits.push_back(quiet != quiets.all().end() ? 1.0 * policies[quiet - quiets.all().begin()] / policy_per_bit
                                               : see_value(position.at(move.to()), move.to()) / 200.0);
  }
  return bits;
}

}  // namespace

Level::Level(int elo) : elo_(std::clamp(elo, rungs.front().elo, rungs.back().elo)) {
  const auto above = std::ranges::lower_bound(rungs.begin() + 1, rungs.end(), elo_, {}, &Rung::elo);
  const Rung& below = above[-1];
  const double share = 1.0 * (elo_ - below.elo) / (above->elo - below.elo);
  nodes_ = below.nodes * std::pow(above->nodes / below.nodes, share);
  temperature_ = below.temperature * std::pow(above->temperature / below.temperature, share);
}

Limits Level::narrowed(Limits limits) const {
  limits.soft_nodes = std::min(limits.soft_nodes.value_or(UINT64_MAX), static_cast<std::uint64_t>(nodes_));
  limits.ignores_tablebases = elo_ < learned_elo;
  return limits;
}

std::vector<int> Level::biases(const Position& position, const MoveList& moves, Random& random) const {
  const std::vector<double> impressions = first_impressions(position, moves);
  std::vector<double> leanings;
  for (int at = 0; at < moves.size(); ++at) {
    // Taking the best after adding Gumbel noise draws from the softmax.
    const double noise = -std::log(-std::log(std::max(random.fraction(), 1e-9)));
    leanings.push_back(temperature_ * (std::numbers::ln2 * impressions[at] + noise));
  }
  const double most = std::ranges::max(leanings);
  std::vector<int> biases;
  for (int at = 0; at < moves.size(); ++at) {
    const double aversion = gives_rook_away(position, moves[at]) ? 40 * temperature_ : 0;
    biases.push_back(static_cast<int>(std::max<double>(leanings[at] - most, -largest_bias / 2.0) -
                                      std::min<double>(aversion, largest_bias / 2.0)));
  }
  return biases;
}

int Level::vault_plies() const { return elo_ >= learned_elo ? INT_MAX : (elo_ - 500) / 150; }

}  // namespace yueqi::xiangqi
