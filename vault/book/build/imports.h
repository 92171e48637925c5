// Other programs' opening books.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "vault/book/contents.h"

namespace yueqi::vault {

struct Import {
  Contents contents;                  // its entries may be in any order
  std::vector<std::string> warnings;  // what was left out
};

// Luna's Vault.txt, decoded. Each move gets a weight of 1.
bool is_luna_vault(std::string_view text);
Import read_luna_vault(std::string_view text);

// ElephantEye's BOOK.DAT. Throws Error if it is damaged.
bool is_eleeye_book(std::string_view bytes);
Import read_eleeye_book(std::string_view bytes);
// The key that such a book files a position under.
std::uint32_t eleeye_key(const Position& position);

}  // namespace yueqi::vault
