#pragma once

#include <string_view>
#include <vector>

#include "vault/records/formats.h"
#include "vault/records/pgn_tokens.h"

namespace yueqi::vault {

// Compares the main line's move numbers with its moves: a lost line, or a move taken for words, can leave a game legal.
// Warns of the first mismatch, and of words with a move in them that no later number shows to be only words. Throws
// Error if words stand where the numbers want a move.
void check_move_numbers(const std::vector<Token>& tokens, const xiangqi::Fen& start, Sentences& warnings);

}  // namespace yueqi::vault
