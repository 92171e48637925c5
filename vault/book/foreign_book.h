// Another program's book in memory, found by its own keys, so that no row is lost to an import.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "vault/book/foreign_rows.h"
#include "vault/book/vault.h"

namespace yueqi::vault {

class ForeignBook {
 public:
  // Of a text book or a BOOK.DAT, which are read whole.
  static constexpr std::uint64_t max_plain_bytes = std::uint64_t{1} << 30;

  ForeignBook(BookFormat format, std::vector<BookRow> rows, std::vector<std::string> memos = {});
  // Null if `head`, the file's start, is that of no such book. While a book is in use, opening its unchanged file
  // again shares it. Throws Error.
  static std::shared_ptr<const ForeignBook> open(const std::string& file, std::string_view head);

  const KeyScheme& keys() const { return format_ == BookFormat::eleeye ? eleeye_keys() : obk_keys(); }
  // In order of key.
  std::span<const BookRow> rows() const { return rows_; }
  std::span<const BookRow> rows_of(std::uint64_t key) const;
  // The same, but none if they show that the key is another position's. With `mirror`, the key and the moves are those
  // of the position's mirror image.
  std::span<const BookRow> rows_for(const Position& position, bool mirror) const;

  // What a row counts for in a vault. One without a score or games has a weight of 1, except in ElephantEye's book.
  Counts counts_of(const BookRow& row) const;

  // The legal moves for the position and its mirror image, the best scored first.
  std::vector<VaultMove> probe(const Position& position) const;

 private:
  std::span<const BookRow> find(std::uint64_t key) const;

  BookFormat format_;
  std::vector<BookRow> rows_;
  std::vector<std::string> memos_;
  // Keys are random, so their top bits lead straight to the few rows that share them.
  int shift_ = 0;
  std::vector<std::uint32_t> starts_;
};

// The same for a row of any other format.
inline Counts playable(Counts counts) {
  if (counts.frequency() == 0) counts.weight = 1;
  return counts;
}

}  // namespace yueqi::vault
