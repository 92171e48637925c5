// A position's vault moves as a person wants them: in percent, and with the openings that they lead to.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "vault/book/openings.h"
#include "vault/book/vault.h"

namespace yueqi::vault {

// Shares add up to 100 without the moves that are twins.
struct ExploredMove : VaultMove {
  // In percent of the games that have a result, for the side that moves.
  struct Results {
    double wins;
    double draws;
    double losses;

    double score() const { return wins + draws / 2; }
  };

  double share = 0;  // in percent of the position's games, or of its weights
  std::optional<Results> results;
  const Opening* opening = nullptr;  // of the line with this move added; may be null
};

// The moves known after the legal `line` from `start`, in the order of Vault::probe(). Throws Error if it meets damage.
std::vector<ExploredMove> explore(const Vault& vault, const Position& start, std::span<const Move> line = {});

}  // namespace yueqi::vault
