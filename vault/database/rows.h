// A prepared statement, with its parameters and its columns. Failures throw Error.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <variant>

#include "vault/book/database.h"

namespace yueqi::vault {

struct Blob {
  std::string_view bytes;
};

class Rows {
 public:
  using Value = std::variant<std::int64_t, std::string_view, Blob>;

  Rows(const Database& database, std::string_view sql);

  // Starts again, with copies of these for the parameters.
  Rows& with(std::span<const Value> values);
  Rows& with(std::initializer_list<Value> values) { return with(std::span(values)); }
  // False after the last row.
  bool next() { return database_.step(statement_); }
  // Leaves the rest unread, and so lets go of the file.
  void close();

  std::int64_t number(int column) const;
  // Of a blob too. It lasts as long as the row.
  std::string_view text(int column) const;

 private:
  const Database& database_;
  Database::Statement statement_;
};

// The first column of the first row, or 0.
std::int64_t select_number(const Database& database, std::string_view sql);

}  // namespace yueqi::vault
