#include "vault/database/aliases.h"

#include <set>

#include "engine/base/text.h"
#include "vault/database/names.h"
#include "vault/database/schema.h"

namespace yueqi::vault {
namespace {

// Calls `edit` with each name and its key, all in one transaction.
template <typename Editor>
Aliases edit_aliases(const std::string& file, std::span<const std::string> names, const Editor& edit) {
  return naming_file(file, [&] {
    const Database database = open_collection_to_write(file, false);
    database.execute("BEGIN IMMEDIATE");
    for (const std::string& name : names) edit(database, name, name_key(name));
    database.execute(
        "DELETE FROM aliases WHERE player IN (SELECT player FROM aliases GROUP BY player HAVING count(*) = 1); COMMIT");
    return Aliases(database);
  });
}

}  // namespace

std::string name_key(std::string_view name) {
  std::string key = person_key(name);
  if (key.empty()) fail("the name {} has no letter or digit", quote(name));
  return key;
}

Aliases::Aliases(const Database& database) {
  if (!is_current(database)) return;
  for (SQLite::Statement rows(database, "SELECT name, player FROM aliases"); rows.executeStep();) {
    // Keys go into queries, so they are made here and not taken from the file.
    const std::string name = rows.getColumn(0).getString();
    by_key_[name_key(name)] = {name, rows.getColumn(1).getString()};
  }
}

std::string Aliases::player_of(std::string_view name) const {
  const std::string key = person_key(name);
  const auto found = by_key_.find(key);
  return found == by_key_.end() ? key : found->second.player;
}

std::vector<std::string> Aliases::keys_matching(std::string_view part) const {
  std::set<std::string_view> players;
  for (const auto& [key, alias] : by_key_) {
    if (key.find(part) != std::string::npos) players.insert(alias.player);
  }
  std::vector<std::string> keys;
  for (const auto& [key, alias] : by_key_) {
    if (players.contains(alias.player)) keys.push_back(key);
  }
  return keys;
}

std::vector<std::vector<std::string>> Aliases::players() const {
  std::map<std::string_view, std::vector<std::string>> by_player;
  for (const auto& [key, alias] : by_key_) {
    std::vector<std::string>& names = by_player[alias.player];
    names.insert(key == alias.player ? names.begin() : names.end(), alias.name);
  }
  std::vector<std::vector<std::string>> players;
  for (auto& [player, names] : by_player) players.push_back(std::move(names));
  return players;
}

Aliases read_aliases(const std::string& file) {
  return naming_file(file, [&] { return Aliases(open_collection(file)); });
}

Aliases join_names(const std::string& file, std::span<const std::string> names) {
  return edit_aliases(file, names, [&](const Database& database, const std::string& name, const std::string& key) {
    const std::string player = name_key(names[0]);
    SQLite::Statement bring(database,
                            "UPDATE aliases SET player = ? WHERE player = (SELECT player FROM aliases WHERE key = ?)");
    restart(bring, player, key).exec();
    SQLite::Statement add(database, "INSERT OR IGNORE INTO aliases VALUES (?, ?, ?)");
    restart(add, key, name, player).exec();
  });
}

Aliases forget_names(const std::string& file, std::span<const std::string> names) {
  return edit_aliases(file, names, [](const Database& database, const std::string& name, const std::string& key) {
    SQLite::Statement forget(database, "DELETE FROM aliases WHERE key = ?");
    if (restart(forget, key).exec() == 0) fail("the name {} is no alias", quote(name));
    SQLite::Statement heir(database, "SELECT min(key) FROM aliases WHERE player = ?");
    restart(heir, key).executeStep();
    SQLite::Statement rename(database, "UPDATE aliases SET player = ? WHERE player = ?");
    restart(rename, heir.getColumn(0).getString(), key).exec();
  });
}

}  // namespace yueqi::vault
