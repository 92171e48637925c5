// Which of a position's vault moves to play.
#pragma once

#include <optional>
#include <span>

#include "engine/base/random.h"
#include "engine/xiangqi/rules/outcome.h"
#include "vault/book/vault.h"

namespace yueqi::vault {

// Grows with how often a move was played and how well it scored; 0 if it scored badly.
double merit(const Counts& counts);

// `variety` 0 takes the greatest merit, or the best score in another program's book; 100 takes any move that did not
// score badly, as often as it was played. Nothing if they all scored badly.
std::optional<Move> choose_move(std::span<const VaultMove> moves, int variety, Random& random);

// Whether the move brings back an earlier position, or lets the opponent win by doing so. A vault knows no history,
// so such moves are left to the search.
bool risks_repetition(xiangqi::Game game, Move move, const xiangqi::Rules& rules);

}  // namespace yueqi::vault
