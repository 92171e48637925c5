// Takes the place of sqlite_books.cpp in a build of the engine alone, which SQLite would double in size.
#include "engine/base/error.h"
#include "vault/book/foreign_rows.h"

namespace yueqi::vault {

bool is_sqlite_file(std::string_view head) { return head.starts_with("SQLite format 3"); }

BookScan scan_sqlite_file(const std::string& /*file*/, const RowVisitor& /*visit*/) {
  fail("this build reads no .obk, .pfBook or .xqb book; `yueqi vault build` makes a vault from one");
}

}  // namespace yueqi::vault
