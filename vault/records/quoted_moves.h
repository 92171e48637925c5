#pragma once

#include <vector>

#include "vault/records/pgn_tokens.h"

namespace yueqi::vault {

// Books print their notes among the moves, without braces. Where a round of the main line has words and more moves than
// two, this makes prose of the moves that the words quote. A round that leaves it open which those are stays as it is.
void gather_quoted_moves(std::vector<Token>& tokens);

}  // namespace yueqi::vault
