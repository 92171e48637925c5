#include "vault/book/database.h"

#include <sqlite3.h>

#include <algorithm>

#include "engine/base/files.h"
#include "engine/base/output_file.h"

namespace yueqi::vault {
namespace {

// The header's bytes 18 and 19 are 2 in write-ahead mode, and else 1.
constexpr std::size_t journal_mode_offset = 18;

// SQLite fills a page that is cut short with zeros. The header has the page size at byte 16, high byte first.
void check_whole_pages(std::string_view head, std::uint64_t size) {
  const unsigned page = head.size() > 17 ? 256U * static_cast<unsigned char>(head[16]) + 65536U * (head[17] == 1) : 0;
  if (page == 0 || size % page != 0) fail("the database is damaged or truncated: it ends inside a page");
}

std::string uri_of(const std::string& file) {
  std::error_code ignored;
  const std::u8string path = std::filesystem::absolute(to_path(file), ignored).generic_u8string();
  std::string uri = path.starts_with('/') ? "file://" : "file:///";
  for (const unsigned char byte : path) {
    uri += byte == '/' || byte == ':' ? std::string(1, static_cast<char>(byte)) : formatted("%{:02X}", byte);
  }
  return uri;
}

}  // namespace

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
  const std::string head = read_file_head(to_path(file), journal_mode_offset + 1);
  std::error_code ignored;
  check_whole_pages(head, std::filesystem::file_size(to_path(file), ignored));
  // Reading a database in write-ahead mode makes files beside it, unless it is opened as one that nobody changes.
  const bool is_immutable = head.ends_with('\2') && !std::filesystem::exists(to_path(file + "-wal"), ignored);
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
