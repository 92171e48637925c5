// The bands of a search score: evaluations, then wins by the repetition rule, then wins by the tablebases, then
// mates.
#pragma once

#include <cstdlib>

#include "engine/search/report.h"
#include "engine/xiangqi/search/evaluator.h"

namespace yueqi::xiangqi {

constexpr int max_ply = Evaluator::longest_line - 2;
constexpr int max_depth = 100;

constexpr int no_score = 32001;
constexpr int infinity = 32000;
constexpr int mate_score = 31000;
// Less the plies to the table and, from there, to mate.
constexpr int tablebase_win_score = 25000;
constexpr int longest_table_mate = 800;
// These depend on the path to a position, so they never enter the hash table.
constexpr int rule_win_score = 20000;

constexpr bool is_win(int score) { return score >= rule_win_score - max_ply; }
constexpr bool is_loss(int score) { return is_win(-score); }
constexpr bool is_decisive(int score) { return is_win(score) || is_loss(score); }
constexpr bool is_mate(int score) { return score >= mate_score - 1000 || score <= 1000 - mate_score; }

// A mate or a tablebase's win, which holds however the position is reached.
constexpr bool is_proven(int score) { return score > rule_win_score || score < -rule_win_score; }

// In the hash table such a score counts from the stored position; in the search, from the root.
constexpr int to_table(int score, int ply) { return !is_proven(score) ? score : score > 0 ? score + ply : score - ply; }
constexpr int from_table(int score, int ply) { return to_table(score, -ply); }

// An advantage fades as the no-capture limit nears, which makes the stronger side get on with it. A limit of 0 is none.
constexpr int no_capture_scaled(int score, int no_capture_plies, int limit) {
  return limit == 0 ? score : score * (2 * limit - std::min(no_capture_plies, limit)) / (2 * limit);
}

inline Score public_score(int score) {
  if (!is_mate(score)) return {score, std::nullopt};
  return {score, score > 0 ? mate_score - score : -(mate_score + score)};
}

}  // namespace yueqi::xiangqi
