// Adding games to a collection.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "vault/database/game_reader.h"
#include "vault/database/position_index.h"

namespace yueqi::vault {

// What is added lasts only once it is committed. Errors do not name the file, and after one the importer is spent.
class Importer {
 public:
  enum class Fate : std::uint8_t {
    added,
    duplicate,  // a stored game has all that it has
    merged,     // it has all that a stored game had, and more tags or notes, and takes that game's place
  };

  struct Outcome {
    Fate fate;
    std::int64_t id;          // of the game that holds it
    std::int64_t likely = 0;  // of a game with the same moves, of which one that is added may be a copy
  };

  // Makes the file if there is none.
  explicit Importer(const std::string& file);

  Outcome add(const Record& record);
  void commit();

  // With those that are not yet committed.
  std::int64_t games();

 private:
  std::optional<Outcome> merge(const StoredGame& fresh, std::int64_t line, const Heading& heading);

  Database database_;
  PositionIndex positions_{database_};
  GameReader games_{database_};
  SQLite::Statement same_copy_;
  SQLite::Statement same_heading_;
  SQLite::Statement same_line_;
  SQLite::Statement insert_;
  SQLite::Statement update_;
  bool is_writing_ = false;
  std::int64_t last_id_ = 0;
};

}  // namespace yueqi::vault
