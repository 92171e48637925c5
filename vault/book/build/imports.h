// Other programs' opening books.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "vault/book/foreign_rows.h"

namespace yueqi::vault {

struct Import {
  Contents contents;               // its entries may be in any order
  std::vector<Sentence> warnings;  // what was left out
  Sentence report;                 // how many of the book's rows were reached, if it has rows
  std::uint64_t disabled_rows = 0;
};

// Luna's Vault.txt, decoded. Each move gets a weight of 1.
bool is_luna_vault(std::string_view text);
Import read_luna_vault(std::string_view text);

// The books of foreign_rows.h. Each throws Error if the file is damaged.
Import read_eleeye_book(std::string_view bytes);
Import read_sqlite_book(std::string_view bytes);
Import read_sqlite_book_file(const std::string& file);
Import read_text_book(std::string_view text);
// The key that ElephantEye's book files a position under.
std::uint32_t eleeye_key(const Position& position);

}  // namespace yueqi::vault
