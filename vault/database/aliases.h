// The names that stand for one player.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace yueqi::vault {

class Database;

// person_key(), which throws Error if nothing is left of the name.
std::string name_key(std::string_view name);

class Aliases {
 public:
  Aliases() = default;
  explicit Aliases(const Database& database);

  // One key for all the names of a player.
  std::string player_of(std::string_view name) const;
  // The keys of all the names of the players who have `part` in one of theirs.
  std::vector<std::string> keys_matching(std::string_view part) const;
  // Each player's names as they were typed, the main one first.
  std::vector<std::vector<std::string>> players() const;

 private:
  struct Alias {
    std::string name;
    std::string player;
  };

  std::map<std::string, Alias> by_key_;
};

// Each returns the aliases as they then are, and throws Error.
Aliases read_aliases(const std::string& file);
// The first name is the main one. A name that has aliases brings them along.
Aliases join_names(const std::string& file, std::span<const std::string> names);
Aliases forget_names(const std::string& file, std::span<const std::string> names);

}  // namespace yueqi::vault
