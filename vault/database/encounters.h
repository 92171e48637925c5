// A player's openings against the user's vault, which has the other colour.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "vault/book/vault.h"
#include "vault/database/opening_tree.h"

namespace yueqi::vault {

// A line from the usual start, with the player's games that reached its end by any order of moves.
struct Encounter {
  std::vector<Move> line;
  Tally tally;
  std::optional<int> eval;  // of the line's last move, for the player
  std::optional<Move> answer;
  std::string note;  // the vault's, on the answer
};

// Each list has the most played first.
struct Encounters {
  // The deepest moves of the player's to which the vault has an answer.
  std::vector<Encounter> meets;
  // The player's first moves to which it has none.
  std::vector<Encounter> leaves;
  // The player's moves, in or out of the repertoire, that its scores put more than a pawn below the best.
  std::vector<Encounter> refuted;
};

// The user plays the vault's playable_moves(). Throws Error if it meets damage.
Encounters encounters_of(const OpeningTree& tree, const Vault& vault);

}  // namespace yueqi::vault
