// The little of SQLite that opening books and game collections need. Failures throw Error.
#pragma once

#include <memory>
#include <string>
#include <string_view>

struct sqlite3;
struct sqlite3_stmt;

namespace yueqi::vault {

class Database {
 public:
  using Statement = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

  // These two are read-only, and run none of the views, triggers or virtual tables that a file may bring.
  static Database open_file(const std::string& file);
  // The bytes must outlive it.
  static Database open_bytes(std::string_view bytes);
  static Database in_memory();
  // A file of our own. It is opened for writing where that is allowed, so that SQLite can undo an interrupted write.
  static Database open_own_file(const std::string& file, bool may_create);

  Statement prepare(const std::string& sql) const;
  // False after the last row.
  bool step(const Statement& statement) const;
  void execute(const std::string& sql) const;
  // The whole as a file.
  std::string bytes() const;
  // Throws unless SQLite's result is SQLITE_OK.
  void check(int code) const;

 private:
  Database(const std::string& name, int flags);

  std::unique_ptr<char[]> copy_;  // outlives the handle
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
};

}  // namespace yueqi::vault
