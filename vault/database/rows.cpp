#include "vault/database/rows.h"

#include <sqlite3.h>

namespace yueqi::vault {

Rows::Rows(const Database& database, std::string_view sql)
    : database_(database), statement_(database.prepare(std::string(sql))) {}

Rows& Rows::with(std::span<const Value> values) {
  close();
  // A null pointer would bind NULL.
  const auto data = [](std::string_view bytes) { return bytes.empty() ? "" : bytes.data(); };
  sqlite3_stmt* statement = statement_.get();
  int place = 0;
  for (const Value& value : values) {
    ++place;
    if (const auto* number = std::get_if<std::int64_t>(&value)) {
      database_.check(sqlite3_bind_int64(statement, place, *number));
    } else if (const auto* text = std::get_if<std::string_view>(&value)) {
      database_.check(sqlite3_bind_text64(statement, place, data(*text), text->size(), SQLITE_TRANSIENT, SQLITE_UTF8));
    } else {
      const std::string_view bytes = std::get<Blob>(value).bytes;
      database_.check(sqlite3_bind_blob64(statement, place, data(bytes), bytes.size(), SQLITE_TRANSIENT));
    }
  }
  return *this;
}

void Rows::close() { sqlite3_reset(statement_.get()); }

std::int64_t Rows::number(int column) const { return sqlite3_column_int64(statement_.get(), column); }

std::string_view Rows::text(int column) const {
  const void* bytes = sqlite3_column_blob(statement_.get(), column);
  return {static_cast<const char*>(bytes), static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column))};
}

std::int64_t select_number(const Database& database, std::string_view sql) {
  Rows rows(database, sql);
  return rows.next() ? rows.number(0) : 0;
}

}  // namespace yueqi::vault
