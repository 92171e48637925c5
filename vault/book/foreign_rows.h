// The rows of other programs' opening books: Binghe's .obk, Pengfei's .pfBook and .xqb, which are SQLite databases,
// ElephantEye's BOOK.DAT, and text with a line "MOVE WEIGHT FEN" for each move.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "engine/base/sentence.h"
#include "engine/xiangqi/board/setup.h"
#include "vault/book/contents.h"

namespace yueqi::vault {

// Zobrist keys, as another program makes them.
struct KeyScheme {
  std::array<std::uint64_t, 256 * xiangqi::type_count> pieces{};
  std::array<std::uint64_t, 2> sides{};

  std::uint64_t of(int type, Square square) const { return pieces[256 * type + index(square)]; }
  std::uint64_t key(const xiangqi::Setup& setup) const;
  // Of the position, or of its mirror image.
  std::uint64_t key(const Position& position, bool mirror = false) const;
};
const KeyScheme& obk_keys();
const KeyScheme& eleeye_keys();

enum class BookFormat : std::uint8_t { obk, xqb, eleeye, text };

struct BookRow {
  // Formats that store the whole board get the key that .obk would give it. In .xqb Red is always to move.
  std::uint64_t key = 0;
  Move move{};
  Counts counts;           // the weight is the book's score
  std::uint32_t memo = 0;  // counts BookScan::memos from 1
};

// What a row's memo says: a note, and last, in a book that we wrote, "[eval 25 nodes 100000]".
struct Memo {
  std::string note;
  Finding finding;

  static Memo read(std::string_view text);
  std::string text() const;
};

struct BookScan {
  static constexpr std::uint64_t max_rows = 30'000'000;
  static constexpr std::uint64_t max_faults = 100'000;

  BookFormat format = BookFormat::obk;
  std::uint64_t rows = 0;
  std::uint64_t disabled = 0;  // marked invalid, or scored below zero
  std::uint64_t faulty = 0;
  Sentence first_fault;
  std::vector<std::string> memos;  // each once, as the book has them

  // Both throw Error past their limit.
  void count_row();
  void count_fault(const Sentence& fault);
};

// Gets each row that is neither disabled nor faulty, with its board if the format stores one. Neither is known to be
// legal. It may throw Error to have the row counted as faulty.
using RowVisitor = std::function<void(const BookRow&, const xiangqi::Setup*)>;

// The tests take the start of a file. The scans throw Error if it is damaged as a whole.
bool is_sqlite_file(std::string_view head);
BookScan scan_sqlite_file(const std::string& file, const RowVisitor& visit);
BookScan scan_sqlite_bytes(std::string_view bytes, const RowVisitor& visit);

bool is_eleeye_book(std::string_view head);
BookScan scan_eleeye_book(std::string_view bytes, const RowVisitor& visit);

bool is_text_book(std::string_view head);
BookScan scan_text_book(std::string_view text, const RowVisitor& visit);

// Whether `test` holds for one of a text's first lines. Blank lines and comments do not count, however many they are.
bool has_leading_line(std::string_view text, const std::function<bool(std::string_view)>& test);

}  // namespace yueqi::vault
