// .obk, .pfBook and .xqb. Each is read in one pass over its table, since real books have damaged indexes.
#include <algorithm>
#include <bit>
#include <unordered_map>

#include "engine/base/error.h"
#include "vault/book/database.h"
#include "vault/book/foreign_rows.h"

namespace yueqi::vault {
namespace {

enum Column : std::uint8_t {
  key_column,
  move_column,
  score_column,
  wins_column,
  valid_column = wins_column + 3,
  memo_column
};

std::uint32_t count_in(const SQLite::Statement& row, int column) {
  return static_cast<std::uint32_t>(std::clamp<std::int64_t>(row.getColumn(column).getInt64(), 0, 1'000'000'000));
}

Counts counts_in(const SQLite::Statement& row) {
  Counts counts{0, count_in(row, wins_column), count_in(row, wins_column + 1), count_in(row, wins_column + 2),
                count_in(row, score_column)};
  counts.games = counts.wins + counts.draws + counts.losses;
  return counts;
}

// A bit for an empty square, or a set bit and four for a piece, from a9 to i0.
xiangqi::Setup xqb_board(const SQLite::Statement& row) {
  constexpr std::array kinds{Kind::rook, Kind::knight, Kind::bishop, Kind::advisor,
                             Kind::king, Kind::cannon, Kind::pawn};
  const SQLite::Column key = row.getColumn(key_column);
  const auto* bytes = static_cast<const unsigned char*>(key.getBlob());
  const std::int64_t bits = 8 * std::int64_t{key.getBytes()};
  int at = 0;
  const auto take = [&](int count) {
    if (at + count > bits) fail("its key is too short for a board");
    int value = 0;
    for (const int end = at + count; at < end; ++at) value = 2 * value + (bytes[at / 8] >> (7 - at % 8) & 1);
    return value;
  };
  xiangqi::Setup setup;
  for (int point = 0; point < xiangqi::point_count; ++point) {
    if (take(1) == 0) continue;
    const int code = take(4);
    if (code % 8 == 0) fail("its key has an unknown piece");
    setup[xiangqi::make_square(point % 9, 9 - point / 9)] = {static_cast<Side>(code / 8), kinds[code % 8 - 1]};
  }
  return setup;
}

// A row from the top, and a column.
Square xqb_square(int nibbles) {
  return nibbles / 16 < 10 && nibbles % 16 < 9 ? xiangqi::make_square(nibbles % 16, 9 - nibbles / 16) : Square::none;
}

// A key with its top bit set may be stored as the double that has the same bits.
std::uint64_t obk_key_in(const SQLite::Statement& row) {
  const SQLite::Column key = row.getColumn(key_column);
  if (key.isFloat()) return std::bit_cast<std::uint64_t>(key.getDouble());
  if (!key.isInteger()) fail("it has no key");
  return key.getInt64();
}

void read_sqlite_row(const SQLite::Statement& row, BookFormat format, std::uint32_t memo, const RowVisitor& visit) {
  const std::int64_t stored = row.getColumn(move_column).getInt64();
  const auto code = static_cast<std::uint16_t>(stored);
  const bool is_xqb = format == BookFormat::xqb;
  const Move move = is_xqb ? Move(xqb_square(code >> 8), xqb_square(code & 255)) : Move::from_code(code);
  if (stored < -0x8000 || stored > 0xFFFF || !on_board(move.from()) || !on_board(move.to())) {
    fail("its move, {}, is not on the board", stored);
  }
  if (!is_xqb) return visit({obk_key_in(row), move, counts_in(row), memo}, nullptr);
  const xiangqi::Setup setup = xqb_board(row);
  visit({obk_keys().key(setup), move, counts_in(row), memo}, &setup);
}

BookScan scan_database(const Database& database, const RowVisitor& visit) {
  const std::string table = database.book_table();
  BookScan scan{table == "book" ? BookFormat::xqb : BookFormat::obk};
  const std::string prefix = scan.format == BookFormat::xqb ? "" : "v";
  SQLite::Statement rows(
      database,
      formatted("SELECT {0}key, {0}move, {0}score, {0}win, {0}draw, {0}lost, {0}valid, {1} FROM {2} NOT INDEXED",
                prefix, database.column_or_null(table, prefix + "memo"), table));
  std::unordered_map<std::string, std::uint32_t> numbers{{"", 0}};
  const auto memo_number = [&](const std::string& memo) {
    const auto [place, is_new] = numbers.try_emplace(memo, numbers.size());
    if (is_new) scan.memos.push_back(memo);
    return place->second;
  };
  while (rows.executeStep()) {
    scan.count_row();
    if (rows.getColumn(valid_column).getInt() != 1 || rows.getColumn(score_column).getInt64() < 0) {
      ++scan.disabled;
      continue;
    }
    try {
      read_sqlite_row(rows, scan.format, memo_number(rows.getColumn(memo_column).getString()), visit);
    } catch (const Error& error) {
      scan.count_fault(sentence("row {}: {}", scan.rows, sentence_of(error)));
    }
  }
  return scan;
}

}  // namespace

bool is_sqlite_file(std::string_view head) { return head.starts_with(std::string_view("SQLite format 3\0", 16)); }

BookScan scan_sqlite_file(const std::string& file, const RowVisitor& visit) try {
  return scan_database(Database::open_file(file), visit);
} catch (const SQLite::Exception& fault) {
  fail_from(fault);
}

BookScan scan_sqlite_bytes(std::string_view bytes, const RowVisitor& visit) try {
  return scan_database(Database::open_bytes(bytes), visit);
} catch (const SQLite::Exception& fault) {
  fail_from(fault);
}

}  // namespace yueqi::vault
