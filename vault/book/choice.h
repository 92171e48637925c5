// Which of a position's vault moves to play.
#pragma once

#include <optional>
#include <span>

#include "engine/base/random.h"
#include "engine/xiangqi/rules/outcome.h"
#include "vault/book/vault.h"

namespace yueqi::vault {

// A move's merit grows with how often it was played and how well it scored. `variety` 0 takes the greatest merit; 100
// takes any move that did not score badly, as often as it was played. Nothing if they all scored badly.
std::optional<Move> choose_move(std::span<const VaultMove> moves, int variety, Random& random);

// Whether the move brings back an earlier position, or lets the opponent win by doing so. A vault knows no history,
// so such moves are left to the search.
bool risks_repetition(xiangqi::Game game, Move move, const xiangqi::Rules& rules);

}  // namespace yueqi::vault
