#include "vault/database/schema.h"

#include <utility>

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/output_file.h"

namespace yueqi::vault {
namespace {

constexpr std::int64_t application_id = 0x59514743;  // "YQGC"

// `age` is the date negated, so that one ascending index gives the newest game first and, within a day, the order of
// import. That index has every column that a search tests, so a search reads no game that it does not show.
// `line` is a hash of the start and the moves, and `copy` one of all that the first record of the game held.
constexpr std::string_view tables = R"(
CREATE TABLE games (
  id INTEGER PRIMARY KEY, age INTEGER NOT NULL, result INTEGER NOT NULL, opening INTEGER NOT NULL,
  red_key TEXT NOT NULL, black_key TEXT NOT NULL, event_key TEXT NOT NULL, line INTEGER NOT NULL, copy INTEGER NOT NULL,
  start TEXT NOT NULL, moves BLOB NOT NULL, tags BLOB NOT NULL, tree BLOB NOT NULL);
CREATE INDEX headings ON games (age, id, result, opening, red_key, black_key, event_key);
CREATE INDEX lines ON games (line, copy);
CREATE TABLE positions (bucket INTEGER PRIMARY KEY, entries BLOB NOT NULL);
)";

void create_tables(const Database& database) {
  database.execute(
      formatted("PRAGMA page_size = 8192; BEGIN; {} PRAGMA application_id = {}; PRAGMA user_version = {}; COMMIT",
                tables, application_id, collection_version));
}

// Whether it has its tables.
bool check_kind(Database& database) {
  if (database.execAndGet("PRAGMA page_count").getInt64() == 0) return false;
  if (database.execAndGet("PRAGMA application_id").getInt64() != application_id)
    fail("this is not a Yueqi game collection");
  if (const auto version = database.execAndGet("PRAGMA user_version").getInt64(); version != collection_version) {
    fail("the collection has version {}, and this Yueqi knows only version {}", version, collection_version);
  }
  return true;
}

// SQLite would call any other file a damaged database.
void check_signature(const std::string& file) {
  std::error_code ignored;
  if (!std::filesystem::exists(to_path(file), ignored)) return;
  if (std::filesystem::is_regular_file(to_path(file), ignored)) {
    const std::string head = read_file_head(to_path(file), 15);
    if (head.empty() || head == "SQLite format 3") return;
  }
  fail("this is not a Yueqi game collection");
}

}  // namespace

Database open_collection(const std::string& file) {
  std::error_code ignored;
  if (!std::filesystem::exists(to_path(file), ignored)) fail("there is no such file; `yueqi games import` makes one");
  check_signature(file);
  Database database = Database::open_own_file(file, false);
  if (check_kind(database)) return database;
  Database empty = Database::in_memory();
  create_tables(empty);
  return empty;
}

Database open_or_create_collection(const std::string& file) {
  check_signature(file);
  Database database = Database::open_own_file(file, true);
  if (!check_kind(database)) create_tables(database);
  return database;
}

StoredGame stored_game(const SQLite::Statement& row) {
  const auto bytes = [&](int column) { return row.getColumn(column).getString(); };
  return {bytes(0), bytes(1), bytes(2), bytes(3), static_cast<Result>(row.getColumn(4).getInt() & 3)};
}

std::int64_t last_game_id(Database& database) { return database.execAndGet("SELECT max(id) FROM games").getInt64(); }

void bind_blob(SQLite::Statement& statement, const char* parameter, const std::string& bytes) {
  if (!std::in_range<int>(bytes.size())) throw SQLite::Exception("string or blob too big");
  statement.bind(parameter, bytes.data(), static_cast<int>(bytes.size()));
}

}  // namespace yueqi::vault
