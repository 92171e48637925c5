#include "vault/database/schema.h"

#include <algorithm>
#include <utility>

#include "engine/base/bytes.h"
#include "engine/base/files.h"
#include "engine/base/output_file.h"
#include "vault/database/game_reader.h"
#include "vault/database/position_index.h"

namespace yueqi::vault {
namespace {

constexpr std::int64_t application_id = 0x59514743;  // "YQGC"
// A disk's block. SQLite notices the loss of a whole page of a table or an index, but not of half a page.
constexpr int page_bytes = 4096;
// Some milliseconds of work.
constexpr std::int64_t checked_whole_up_to = 2 << 20;

// `age` is the date negated, so that one ascending index gives the newest game first and, within a day, the order of
// import. That index has every column that a search tests, so a search reads no game that it does not show.
// `line` is a hash of the start and the moves, and `copy` the checksum of the whole game.
constexpr std::string_view games_table = R"(
CREATE TABLE games (
  id INTEGER PRIMARY KEY, age INTEGER NOT NULL, result INTEGER NOT NULL, opening INTEGER NOT NULL,
  red_key TEXT NOT NULL, black_key TEXT NOT NULL, event_key TEXT NOT NULL, line INTEGER NOT NULL, copy INTEGER NOT NULL,
  start TEXT NOT NULL, moves BLOB NOT NULL, tags BLOB NOT NULL, tree BLOB NOT NULL);
CREATE INDEX headings ON games (age, id, result, opening, red_key, black_key, event_key);
)";

// What version 1 lacks, or has in another form. A player is the key of one of the player's names.
constexpr std::string_view other_tables = R"(
CREATE INDEX lines ON games (line, red_key, black_key, age, result);
CREATE INDEX copies ON games (copy);
CREATE TABLE positions (bucket INTEGER PRIMARY KEY, checksum INTEGER NOT NULL, entries BLOB NOT NULL);
CREATE TABLE aliases (key TEXT PRIMARY KEY, name TEXT NOT NULL, player TEXT NOT NULL);
CREATE TABLE deleted (id INTEGER PRIMARY KEY);
)";

std::int64_t number_from(const Database& database, const char* sql) {
  SQLite::Statement row(database, sql);
  return row.executeStep() ? row.getColumn(0).getInt64() : 0;
}

void create_tables(const Database& database) {
  database.execute(
      formatted("PRAGMA page_size = {}; BEGIN; {} {} PRAGMA application_id = {}; PRAGMA user_version = {}; COMMIT",
                page_bytes, games_table, other_tables, application_id, collection_version));
}

// Each of the two transactions leaves a whole collection, the first still of version 1.
void upgrade(const Database& database) {
  database.execute(formatted("PRAGMA page_size = {}; VACUUM; BEGIN IMMEDIATE", page_bytes));
  // It is made while the file is still of version 1, and so expects no checksums.
  GameReader games(database);
  database.execute(formatted("DROP INDEX lines; DROP TABLE positions; {} PRAGMA user_version = {}", other_tables,
                             collection_version));
  PositionIndex positions(database);
  SQLite::Statement seal(database, "UPDATE games SET copy = ?, age = ? WHERE id = ?");
  for (const std::int64_t id : games.ids()) {
    const Record record = games.load(id).record;
    positions.add(id, record.start().position, record.main_line());
    restart(seal, checksum_of(games.stored(id)), -heading_of(record).date.number, id).exec();
  }
  positions.flush();
  database.execute("COMMIT");
}

// Whether it has its tables.
bool check_kind(const Database& database) {
  const std::int64_t pages = number_from(database, "PRAGMA page_count");
  if (pages == 0) return false;
  if (number_from(database, "PRAGMA application_id") != application_id) fail("this is not a Yueqi game collection");
  if (const auto version = number_from(database, "PRAGMA user_version"); version < 1 || version > collection_version) {
    fail("the collection has version {}, and this Yueqi knows only versions up to {}", version, collection_version);
  }
  // Version 1 has pages of two blocks.
  if (pages * page_bytes <= checked_whole_up_to || !is_current(database)) check_pages(database, "quick_check");
  return true;
}

// SQLite would call any other file a damaged database.
void check_signature(const std::string& file, bool may_be_absent) {
  std::error_code ignored;
  if (!std::filesystem::exists(to_path(file), ignored)) {
    if (may_be_absent) return;
    fail("there is no such file; `yueqi games import` makes one");
  }
  if (std::filesystem::is_regular_file(to_path(file), ignored)) {
    const std::string head = read_file_head(to_path(file), 15);
    if (head.empty() || head == "SQLite format 3") return;
    if (head == std::string(15, '\0')) fail("this is no game collection, or it is damaged: it starts with zeros");
  }
  fail("this is not a Yueqi game collection");
}

}  // namespace

Database open_collection(const std::string& file) {
  check_signature(file, false);
  Database database = Database::open_own_file(file, false);
  if (check_kind(database)) return database;
  Database empty = Database::in_memory();
  create_tables(empty);
  return empty;
}

Database open_collection_to_write(const std::string& file, bool may_create) {
  check_signature(file, may_create);
  Database database = Database::open_own_file(file, may_create);
  // Changes wait in memory until they are committed, so that searches can go on.
  database.execute("PRAGMA cache_size = -131072");
  if (!check_kind(database)) create_tables(database);
  if (!is_current(database)) upgrade(database);
  return database;
}

bool is_current(const Database& database) { return number_from(database, "PRAGMA user_version") == collection_version; }

void check_pages(const Database& database, std::string_view check) {
  SQLite::Statement faults(database, formatted("PRAGMA {}(1)", check));
  const std::string fault = faults.executeStep() ? faults.getColumn(0).getString() : "";
  // A line before the last only names the database.
  if (fault != "ok") fail("the database is damaged or truncated: {}", fault.substr(fault.rfind('\n') + 1));
}

std::int64_t last_game_id(Database& database) {
  return std::max(number_from(database, "SELECT max(id) FROM games"),
                  is_current(database) ? number_from(database, "SELECT max(id) FROM deleted") : 0);
}

std::int64_t game_count(Database& database) { return number_from(database, "SELECT count(*) FROM games"); }

std::int64_t hash_column(std::string_view bytes) { return static_cast<std::int64_t>(checksum(bytes)); }

void bind_blob(SQLite::Statement& statement, const char* parameter, const std::string& bytes) {
  if (!std::in_range<int>(bytes.size())) throw SQLite::Exception("string or blob too big");
  statement.bind(parameter, bytes.data(), static_cast<int>(bytes.size()));
}

}  // namespace yueqi::vault
