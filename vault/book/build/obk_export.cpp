#include "vault/book/build/obk_export.h"

#include <SQLiteCpp/VariadicBind.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "engine/base/bytes.h"
#include "engine/base/files.h"
#include "engine/base/output_file.h"
#include "engine/base/text.h"
#include "vault/book/choice.h"
#include "vault/book/database.h"
#include "vault/book/foreign_rows.h"
#include "vault/records/record.h"

namespace yueqi::vault {
namespace {

constexpr std::array<const char*, 10> obk_columns{"id",    "vkey",  "vmove",  "vscore", "vwin",
                                                  "vdraw", "vlost", "vvalid", "vmemo",  "vindex"};

// A checksum of the pages, in the field of SQLite's header that is left to programs (user_version).
constexpr std::size_t seal_offset = 60;

std::string seal_of(std::string_view database) {
  std::string seal;
  append_number(seal, short_checksum(database.substr(Database::header_bytes)));
  return seal;
}

// In a column of integers SQLite would turn the keys that are whole doubles into integers, which have other bits. So
// the column gets its type last.
constexpr std::string_view untyped_key = "vkey    BLOB";

Database empty_obk() {
  Database database = Database::in_memory();
  database.execute(
      formatted("CREATE TABLE bhobk(id INTEGER PRIMARY KEY AUTOINCREMENT, {}, vmove INTEGER, vscore INTEGER, "
                "vwin INTEGER, vdraw INTEGER, vlost INTEGER, vvalid INTEGER, vmemo BLOB, vindex INTEGER); BEGIN",
                untyped_key));
  return database;
}

std::string finish_obk(const Database& database) {
  database.execute("CREATE INDEX idxkey ON bhobk(vkey); COMMIT");
  std::string bytes = database.bytes();
  bytes.replace(bytes.find(untyped_key), untyped_key.size(), "vkey INTEGER");
  return bytes.replace(seal_offset, 4, seal_of(bytes));
}

// GUIs look for a key with its top bit set as the double with those bits. SQLite would store a NaN as NULL.
void bind_key(SQLite::Statement& insert, int place, std::uint64_t key) {
  const auto as_double = std::bit_cast<double>(key);
  key >> 63 != 0 && !std::isnan(as_double) ? insert.bind(place, as_double)
                                           : insert.bind(place, static_cast<std::int64_t>(key));
}

// The scores of the playable moves. Where weights outweigh the games they are a book's own ranks, and stay as they are.
std::vector<std::int64_t> obk_scores(std::span<const VaultMove> playable) {
  std::int64_t excess_weight = 0;
  double scale = 1;
  for (const VaultMove& known : playable) {
    if (!known.shortfall) excess_weight += std::int64_t{known.counts.weight} - known.counts.games;
    // Scores stay within 16 bits, as in the books that GUIs come with.
    scale = std::max(scale, worth(known) / 32767);
  }
  std::vector<std::int64_t> scores;
  for (const VaultMove& known : playable)
    scores.push_back(excess_weight > 0 ? known.counts.weight
                                       : static_cast<std::int64_t>(std::ceil(worth(known) / scale)));
  return scores;
}

class ObkWriter {
 public:
  explicit ObkWriter(const Contents& contents) : contents_(contents), written_sides_(contents.entries.size()) {}

  // The vault holds one form of a position for both colours, and .obk does not. Each is written in the colours that the
  // vault's moves lead to, and in those that it was met in. GUIs look for its mirror image themselves.
  std::string write() {
    write_from(standard_start().position);
    for (const Entry& entry : contents_.entries) write_from(as_played(entry).first);
    return finish_obk(database_);
  }

 private:
  void write_from(const Position& first) {
    for (waiting_ = {first}; !waiting_.empty();) {
      const Position position = waiting_.back();
      waiting_.pop_back();
      write_position(position);
    }
  }

  void write_position(const Position& position) {
    const auto entries = contents_.entries_of(Orientation(position).key());
    if (entries.empty()) return;
    std::uint8_t& sides = written_sides_[entries.data() - contents_.entries.data()];
    if ((sides & Marks::of(position.side_to_move())) != 0) return;
    sides |= Marks::of(position.side_to_move());

    std::vector<VaultMove> moves = known_moves(contents_, position);
    std::erase_if(moves, [](const VaultMove& known) { return known.is_twin; });
    const std::vector<VaultMove> playable = playable_moves(moves);
    const std::vector<std::int64_t> scores = obk_scores(playable);
    for (const VaultMove& known : moves) {
      const std::size_t place = std::ranges::find(playable, known.move, &VaultMove::move) - playable.begin();
      const bool is_playable = place < playable.size();
      const bool is_valid = is_playable || !(known.is_opponents || known.marks.has_any(Marks::reply | Marks::barred));
      insert_.reset();
      SQLite::bind(insert_, 0, int{known.move.code()}, is_playable ? scores[place] : -1, known.counts.wins,
                   known.counts.draws, known.counts.losses, int{is_valid}, Memo{known.note, known.finding}.text());
      bind_key(insert_, 1, obk_keys().key(position));
      insert_.exec();
      waiting_.emplace_back(position).make(known.move);
    }
  }

  const Contents& contents_;
  std::vector<std::uint8_t> written_sides_;  // at the first entry of each position
  std::vector<Position> waiting_;
  Database database_ = empty_obk();
  SQLite::Statement insert_{database_, "INSERT INTO bhobk VALUES(NULL, ?, ?, ?, ?, ?, ?, ?, ?, NULL)"};
};

void bind_same(SQLite::Statement& insert, int place, const SQLite::Column& value) {
  if (value.isInteger()) return insert.bind(place, value.getInt64());
  if (value.isFloat()) return insert.bind(place, value.getDouble());
  if (value.isText()) return insert.bind(place, value.getString());
  if (value.isNull()) return insert.bind(place);
  const std::string blob = value.getString();
  insert.bind(place, static_cast<const void*>(blob.data()), static_cast<int>(blob.size()));
}

bool has_more_than_rows(const Database& book, const std::string& table, int known_columns) {
  SQLite::Statement others(book,
                           "SELECT 1 FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%' AND "
                           "lower(name) NOT IN ('bhobk', 'pfbook', 'bookversion')");
  return others.executeStep() || SQLite::Statement(book, "SELECT * FROM " + table).getColumnCount() > known_columns;
}

}  // namespace

Exported write_obk(const Contents& contents) try {
  Exported book{ObkWriter(contents).write()};
  const auto unfinished = std::ranges::count_if(contents.entries, [](const Entry& entry) {
    return entry.counts.games > entry.counts.wins + entry.counts.draws + entry.counts.losses;
  });
  if (unfinished > 0) {
    book.losses.push_back(plural(unfinished, "the games without a result are left out of {} move",
                                 "the games without a result are left out of {} moves"));
  }
  return book;
} catch (const SQLite::Exception& fault) {
  fail_from(fault);
}

std::optional<Exported> copy_obk(const std::string& file) try {
  if (!is_sqlite_file(read_file_head(to_path(file), Database::header_bytes))) return std::nullopt;
  const Database book = Database::open_file(file);
  const std::string table = book.book_table();
  if (table == "book") return std::nullopt;
  std::vector<std::string> columns;
  for (const char* name : obk_columns) columns.push_back(book.column_or_null(table, name));

  const Database copy = empty_obk();
  SQLite::Statement insert(copy, "INSERT INTO bhobk VALUES(?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
  SQLite::Statement rows(book, formatted("SELECT {} FROM {} NOT INDEXED", join(columns, ", "), table));
  for (BookScan scan; rows.executeStep(); insert.reset()) {
    scan.count_row();
    for (int at = 0; at < std::ssize(columns); ++at) bind_same(insert, at + 1, rows.getColumn(at));
    if (table == "pfbook" && rows.getColumn(1).isInteger()) bind_key(insert, 2, rows.getColumn(1).getInt64());
    insert.exec();
  }
  Exported exported{finish_obk(copy)};
  if (has_more_than_rows(book, table, static_cast<int>(std::ssize(columns) - std::ranges::count(columns, "NULL"))))
    exported.losses.push_back(sentence("the tables and columns that a usual .obk does not have are left out"));
  return exported;
} catch (const SQLite::Exception& fault) {
  fail_from(fault);
}

bool is_own_obk(const std::string& file) {
  std::error_code no_log;
  if (std::filesystem::file_size(log_of(file), no_log) > 0 && !no_log) return false;
  const std::string bytes = read_file(to_path(file), UINT32_MAX);
  return bytes.size() > Database::header_bytes && bytes.substr(seal_offset, 4) == seal_of(bytes);
}

}  // namespace yueqi::vault
