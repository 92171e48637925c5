// Reading a collection's games by their numbers.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "vault/database/schema.h"
#include "vault/database/search.h"
#include "vault/database/stored_game.h"

namespace yueqi::vault {

// What the column `copy` holds.
std::int64_t checksum_of(const StoredGame& game);

inline GameDate date_of_age(std::int64_t age) { return {age > -100'000'000 && age < 0 ? static_cast<int>(-age) : 0}; }

// It holds the file only during a call.
class GameReader {
 public:
  explicit GameReader(const Database& database);

  // Of all games, in order.
  std::vector<std::int64_t> ids() const;
  // Both throw Error, naming the game, if it is damaged or missing.
  StoredGame stored(std::int64_t id);
  FoundGame load(std::int64_t id);
  // Each game that meets the conditions, which are SQL after an AND, in order.
  void visit(const std::string& conditions, const std::function<void(std::int64_t id, const StoredGame&)>& visit) const;

 private:
  StoredGame checked_game(const SQLite::Statement& row) const;

  const Database& database_;
  SQLite::Statement row_;
  bool has_checksums_;
  // Of the game last read.
  GameDate date_;
  std::int64_t opening_ = 0;
};

}  // namespace yueqi::vault
