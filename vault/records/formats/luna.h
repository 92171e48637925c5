// The move code that Luna's records and its Vault.txt share.
#pragma once

#include <string_view>

#include "vault/notation/notation.h"

namespace yueqi::vault {

// Four hex digits, such as AAA7 for h2e2. Throws Error; the move is not checked for legality.
Move parse_luna_move(std::string_view text);

}  // namespace yueqi::vault
