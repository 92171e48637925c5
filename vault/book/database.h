// SQLiteCpp's connection, opened in the ways that opening books and game collections need.
#pragma once

#include <SQLiteCpp/Database.h>

#include <string>
#include <string_view>

namespace yueqi::vault {

// It runs none of the views, triggers or virtual tables that a file may bring.
class Database : public SQLite::Database {
 public:
  // These two are read-only. The bytes must outlive the database.
  static Database open_file(const std::string& file);
  static Database open_bytes(std::string_view bytes);
  static Database in_memory();
  // A file of our own. It is opened for writing where that is allowed, so that SQLite can undo an interrupted write.
  static Database open_own_file(const std::string& file, bool may_create);

  // As exec(), for a constant connection too.
  void execute(const std::string& sql) const;
  // The whole as a file.
  std::string bytes() const;

 private:
  Database(const std::string& name, int flags);
};

// Throws it as a translated Error. Each function that a caller without SQLite calls ends in this.
[[noreturn]] void fail_from(const SQLite::Exception& fault);

}  // namespace yueqi::vault
