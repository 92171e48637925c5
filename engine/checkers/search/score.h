// Search scores: hundredths of a move of lead, or a forced result near +-win_score.
#pragma once

#include "engine/checkers/eval/survey.h"

namespace yueqi::checkers {

constexpr int most_plies = 100;
constexpr int win_score = 30'000;
constexpr int infinite_score = win_score + 1;

constexpr int win_in(int plies) { return win_score - plies; }
constexpr bool is_win(int score) { return score >= win_in(most_plies); }
constexpr bool is_loss(int score) { return is_win(-score); }
constexpr bool is_decisive(int score) { return is_win(score) || is_loss(score); }

// The hash table counts a result's plies from its position, and the search from the root.
constexpr int to_table(int score, int ply) { return score + (is_win(score) ? ply : is_loss(score) ? -ply : 0); }
constexpr int from_table(int score, int ply) { return to_table(score, -ply); }

}  // namespace yueqi::checkers
