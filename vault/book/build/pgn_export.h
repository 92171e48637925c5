// A vault as PGN, with its lines as variations and its notes as comments.
#pragma once

#include "vault/book/build/obk_export.h"
#include "vault/notation/notation.h"

namespace yueqi::vault {

// A game for each position that no other leads to, and for each side that has a repertoire. A line ends where it
// transposes into an earlier one. Throws Error.
Exported write_vault_pgn(const Contents& contents, Notation notation = Notation::iccs);

// Whether a file that starts so is one of those.
bool is_vault_pgn(std::string_view head);

}  // namespace yueqi::vault
