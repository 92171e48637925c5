#include "vault/book/database.h"

#include <SQLiteCpp/Statement.h>
#include <sqlite3.h>

#include <algorithm>

#include "engine/base/files.h"
#include "engine/base/output_file.h"
#include "engine/base/text.h"

namespace yueqi::vault {
namespace {

// The header's bytes 18 and 19 are 2 in write-ahead mode, and else 1.
constexpr std::size_t journal_mode_offset = 18;

// SQLite fills a page that is cut short with zeros, and overlooks what follows the last page. The header's numbers have
// their high byte first, and its count of pages holds only if the two change counters agree.
void check_whole_pages(std::string_view head, std::uint64_t size) {
  const auto number = [&](std::size_t offset, std::size_t bytes) {
    std::uint64_t value = 0;
    for (const unsigned char byte : head.substr(offset, bytes)) value = 256 * value + byte;
    return value;
  };
  const std::uint64_t page = head.size() < Database::header_bytes ? 0 : number(16, 2) == 1 ? 65536 : number(16, 2);
  const bool has_count = page != 0 && number(28, 4) != 0 && number(24, 4) == number(92, 4);
  if (page == 0 || (size % page != 0 && (!has_count || size < page * number(28, 4))))
    fail("the database is damaged or truncated: it ends inside a page");
}

// SQLite keeps its side files beside the file that a link leads to.
std::filesystem::path real_path(const std::string& file) {
  std::error_code error;
  const auto path = std::filesystem::absolute(to_path(file), error);
  const auto real = std::filesystem::canonical(path, error);
  return error ? path : real;
}

std::string uri_of(const std::string& file) {
  const std::u8string path = real_path(file).generic_u8string();
  std::string uri = path.starts_with('/') ? "file://" : "file:///";
  for (const unsigned char byte : path) {
    uri += byte == '/' || byte == ':' ? std::string(1, static_cast<char>(byte)) : formatted("%{:02X}", byte);
  }
  return uri;
}

}  // namespace

std::filesystem::path log_of(const std::string& file) { return real_path(file) += "-wal"; }

Database::Database(const std::string& name, int flags) : SQLite::Database(name, flags | SQLITE_OPEN_NOMUTEX, 2000) {
  sqlite3* const opened = getHandle();
  sqlite3_limit(opened, SQLITE_LIMIT_LENGTH, 1 << 20);
  sqlite3_drop_modules(opened, nullptr);
  sqlite3_db_config(opened, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr);
  for (const int feature :
       {SQLITE_DBCONFIG_TRUSTED_SCHEMA, SQLITE_DBCONFIG_ENABLE_VIEW, SQLITE_DBCONFIG_ENABLE_TRIGGER}) {
    sqlite3_db_config(opened, feature, 0, nullptr);
  }
}

Database Database::open_file(const std::string& file) {
  const std::string head = read_file_head(to_path(file), Database::header_bytes);
  std::error_code ignored;
  check_whole_pages(head, std::filesystem::file_size(to_path(file), ignored));
  // Reading a database in write-ahead mode makes files beside it, unless it is opened as one that nobody changes.
  const bool is_immutable = head[journal_mode_offset] == 2 && !std::filesystem::exists(log_of(file), ignored);
  return {uri_of(file) + (is_immutable ? "?immutable=1" : ""), SQLITE_OPEN_READONLY | SQLITE_OPEN_URI};
}

Database Database::open_bytes(std::string_view bytes) {
  check_whole_pages(bytes, bytes.size());
  Database database = in_memory();
  auto* data = reinterpret_cast<unsigned char*>(const_cast<char*>(bytes.data()));
  unsigned flags = SQLITE_DESERIALIZE_READONLY;
  // SQLite cannot use write-ahead mode in memory, so it gets a copy that is not marked so.
  if (bytes.size() > journal_mode_offset + 1 && bytes[journal_mode_offset] == 2) {
    data = static_cast<unsigned char*>(sqlite3_malloc64(bytes.size()));
    if (data == nullptr) throw std::bad_alloc();
    std::ranges::copy(bytes, data);
    data[journal_mode_offset] = data[journal_mode_offset + 1] = 1;
    flags |= SQLITE_DESERIALIZE_FREEONCLOSE;
  }
  database.check(sqlite3_deserialize(database.getHandle(), "main", data, std::ssize(bytes), std::ssize(bytes), flags));
  return database;
}

Database Database::in_memory() { return {":memory:", SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE}; }

Database Database::open_own_file(const std::string& file, bool may_create) {
  Database database(uri_of(file), SQLITE_OPEN_READWRITE | SQLITE_OPEN_URI | (may_create ? SQLITE_OPEN_CREATE : 0));
  database.setBusyTimeout(30'000);
  sqlite3_limit(database.getHandle(), SQLITE_LIMIT_LENGTH, 1'000'000'000);
  return database;
}

void Database::execute(const std::string& sql) const {
  check(sqlite3_exec(getHandle(), sql.c_str(), nullptr, nullptr, nullptr));
}

std::string Database::book_table() const {
  SQLite::Statement tables(
      *this,
      "SELECT lower(name) AS found FROM sqlite_master WHERE type = 'table' AND found IN ('bhobk', 'pfbook', 'book') "
      "ORDER BY length(found) DESC");
  if (!tables.executeStep()) fail("this database is no opening book: it has no table bhobk, pfBook or book");
  return tables.getColumn(0).getString();
}

std::string Database::column_or_null(const std::string& table, const std::string& column) const {
  const SQLite::Statement all(*this, "SELECT * FROM " + table);
  for (int at = 0; at < all.getColumnCount(); ++at) {
    if (lower_case(all.getColumnName(at)) == column) return column;
  }
  return "NULL";
}

std::string Database::bytes() const {
  sqlite3_int64 size = 0;
  const std::unique_ptr<unsigned char, void (*)(void*)> data(sqlite3_serialize(getHandle(), "main", &size, 0),
                                                             sqlite3_free);
  if (!data) throw std::bad_alloc();
  return {reinterpret_cast<const char*>(data.get()), static_cast<std::size_t>(size)};
}

void fail_from(const SQLite::Exception& fault) {
  const int code = fault.getErrorCode();
  if (code == SQLITE_NOMEM) throw std::bad_alloc();
  const std::string_view cause = fault.what();
  if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB) fail("the database is damaged or truncated: {}", cause);
  fail("the database cannot be used: {}", cause);
}

}  // namespace yueqi::vault
