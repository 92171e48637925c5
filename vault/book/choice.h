// Which of a position's vault moves to play.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/base/random.h"
#include "engine/xiangqi/rules/outcome.h"
#include "vault/book/vault.h"

namespace yueqi::vault {

// Grows with how often a move was played and how well it scored; 0 if it scored badly.
double merit(const Counts& counts);

// Whether a search has looked at all the moves of the position.
bool is_searched(std::span<const VaultMove> moves);

// Whether a move with that eval is more than a pawn below what the scores of its position promise.
bool is_refuted(int eval, std::span<const VaultMove> moves);

// Of all that a position has, those that the side to move may play: its repertoire, or else the best scored, or else
// any that was played. None is barred, or refuted by the scores.
std::vector<VaultMove> playable_moves(std::vector<VaultMove> moves);
// How a playable move ranks in its position; 0 if its results are bad.
double worth(const VaultMove& known);

// One of the playable moves. `variety` 0 takes the greatest worth; 100 takes any, as often as it was played. Nothing if
// all their results are bad.
std::optional<Move> choose_move(std::span<const VaultMove> moves, int variety, Random& random);

// Whether the move brings back an earlier position, or lets the opponent win by doing so. A vault knows no history,
// so such moves are left to the search.
bool risks_repetition(xiangqi::Game game, Move move, const xiangqi::Rules& rules);

}  // namespace yueqi::vault
