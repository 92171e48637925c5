// SQLiteCpp's connection, opened in the ways that opening books and game collections need.
#pragma once

#include <SQLiteCpp/Database.h>

#include <filesystem>
#include <string>
#include <string_view>

namespace yueqi::vault {

// It runs none of the views, triggers or virtual tables that a file may bring.
class Database : public SQLite::Database {
 public:
  static constexpr std::size_t header_bytes = 100;

  // These two are read-only. The bytes must outlive the database.
  static Database open_file(const std::string& file);
  static Database open_bytes(std::string_view bytes);
  static Database in_memory();
  // A file of our own. It is opened for writing where that is allowed, so that SQLite can undo an interrupted write.
  static Database open_own_file(const std::string& file, bool may_create);

  // As exec(), for a constant connection too.
  void execute(const std::string& sql) const;
  // Of an opening book: bhobk, pfbook or book. Throws Error if it has none of them.
  std::string book_table() const;
  // For a SELECT: the column's name if the table has it, and else NULL.
  std::string column_or_null(const std::string& table, const std::string& column) const;
  // The whole as a file.
  std::string bytes() const;

 private:
  Database(const std::string& name, int flags);
};

// The write-ahead log, in which a program that has the database open keeps its latest edits. It need not exist.
std::filesystem::path log_of(const std::string& file);

// Throws it as a translated Error. Each function that a caller without SQLite calls ends in this.
[[noreturn]] void fail_from(const SQLite::Exception& fault);

}  // namespace yueqi::vault
