// A vault as text that people can read and edit, with a FEN on each move's line.
#pragma once

#include <iosfwd>
#include <string_view>

#include "vault/book/build/imports.h"

namespace yueqi::vault {

void write_vault_text(const Contents& contents, std::ostream& stream);

bool is_vault_text(std::string_view text);
// Throws Error naming the line.
Contents read_vault_text(std::string_view text);

}  // namespace yueqi::vault
