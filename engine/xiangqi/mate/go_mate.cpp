#include "engine/xiangqi/mate/go_mate.h"

namespace yueqi::xiangqi {

MateSolution find_mate(const Game& game, const MoveList& moves, const Rules& rules, const Limits& limits,
                       const TimeBudget& budget, int hash_megabytes, const SearchControl& control) {
  MateProblem problem{rules, {moves.begin(), moves.end()}, std::min(limits.mate.value(), longest_mate)};
  if (limits.depth) problem.max_moves = std::min(*problem.max_moves, (*limits.depth + 1) / 2);
  // The solver's table comes on top of the search's, so it stays small.
  problem.megabytes = std::min(hash_megabytes, 16);
  problem.shorten = false;
  problem.max_nodes = limits.nodes;
  if (const auto time = budget.hard_limit()) {
    // The rest is for finding an ordinary move.
    problem.max_time = std::chrono::duration_cast<Milliseconds>(*time * 9 / 10);
  }
  MateSolution found = solve_mate(game, problem, control);
  if (found.status != MateSolution::Status::mate || found.moves() == 1) return found;

  // Proving a length shortest can take far longer than finding the mate, so shortening gets only a moment.
  problem.max_moves = found.moves() - 1;
  problem.shorten = true;
  problem.max_nodes = std::min<std::uint64_t>(limits.nodes.value_or(UINT64_MAX), 500'000);
  MateSolution shorter = solve_mate(game, problem, control);
  found.nodes = shorter.nodes += found.nodes;
  return shorter.status == MateSolution::Status::mate ? shorter : found;
}

}  // namespace yueqi::xiangqi
