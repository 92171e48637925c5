// The entries of a vault file, a block at a time. docs/vault.md has the layout.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "vault/book/contents.h"

namespace yueqi::vault {

// Appends a block of the first few positions of `entries`, with their notes in `contents`, and returns the rest.
std::span<const Entry> append_block(std::string& bytes, std::span<const Entry> entries, const Contents& contents);
// Adds a block's entries and notes to `contents`. Throws Error unless they follow those that it has.
void read_block(std::string_view bytes, std::uint32_t version, Contents& contents);

}  // namespace yueqi::vault
