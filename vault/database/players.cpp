#include "vault/database/players.h"

#include <algorithm>

#include "engine/base/text.h"
#include "vault/database/game_reader.h"

namespace yueqi::vault {

Namesakes namesakes_of(const Database& database, const Aliases& aliases, std::string_view name) {
  std::vector<std::string> parts = aliases.keys_matching(name_key(name));
  parts.push_back(name_key(name));
  // A key has only letters, digits and other scripts, so it can stand between quotes.
  std::string sql = "SELECT id, red_key, black_key FROM games INDEXED BY headings WHERE false";
  for (const std::string& part : parts) sql += formatted(" OR instr(red_key, '{0}') OR instr(black_key, '{0}')", part);

  GameReader games(database);
  std::map<std::string, Spelling> by_key;
  for (SQLite::Statement rows(database, sql); rows.executeStep();) {
    for (const int column : {1, 2}) {
      const std::string key = rows.getColumn(column).getString();
      if (std::ranges::none_of(parts, [&](const std::string& part) { return key.find(part) != key.npos; })) continue;
      Spelling& spelling = by_key[key];
      if (spelling.games++ > 0) continue;
      spelling.name = trim(games.stored(rows.getColumn(0).getInt64()).tag(column == 1 ? "Red" : "Black"));
      spelling.key = search_key(spelling.name);
    }
  }
  Namesakes namesakes;
  for (const auto& [key, spelling] : by_key) namesakes[aliases.player_of(spelling.name)].push_back(spelling);
  for (auto& [player, spellings] : namesakes) std::ranges::stable_sort(spellings, std::greater(), &Spelling::games);
  return namesakes;
}

std::vector<Spelling> find_player(const std::string& file, std::string_view name) {
  name_key(name);
  return naming_file(file, [&] {
    const Database database = open_collection(file);
    const Aliases aliases(database);
    const Namesakes namesakes = namesakes_of(database, aliases, name);
    if (const auto found = namesakes.find(aliases.player_of(name)); found != namesakes.end()) return found->second;
    if (namesakes.empty()) fail("no player is called {}", quote(name));
    std::multimap<std::int64_t, std::string, std::greater<>> by_games;
    for (const auto& [player, spellings] : namesakes) by_games.emplace(spellings[0].games, quote(spellings[0].name));
    std::vector<std::string> names;
    for (auto at = by_games.begin(); at != by_games.end() && names.size() < 8; ++at) names.push_back(at->second);
    fail("no player is called {}; give a whole name, such as {}", quote(name), join(names, ", "));
  });
}

}  // namespace yueqi::vault
