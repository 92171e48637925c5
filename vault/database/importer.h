// Adding games to a collection.
#pragma once

#include <cstdint>
#include <string>

#include "vault/database/heading.h"
#include "vault/database/position_index.h"
#include "vault/database/schema.h"

namespace yueqi::vault {

// What is added lasts only once it is committed. Errors do not name the file, and after one the importer is spent.
class Importer {
 public:
  enum class Fate : std::uint8_t {
    added,
    duplicate,
    merged,  // a duplicate that gave the stored game a result, notes or tags that it lacked
  };

  // Makes the file if there is none.
  explicit Importer(const std::string& file);

  Fate add(const Record& record);
  void commit();

  // With those that are not yet committed.
  std::int64_t games() const { return last_id_; }

 private:
  Fate merge(std::int64_t id, const StoredGame& old, const Record& record, const StoredGame& fresh);

  Database database_;
  PositionIndex positions_{database_};
  SQLite::Statement same_copy_;
  SQLite::Statement same_line_;
  SQLite::Statement insert_;
  SQLite::Statement update_;
  bool is_writing_ = false;
  std::int64_t last_id_ = 0;
};

}  // namespace yueqi::vault
