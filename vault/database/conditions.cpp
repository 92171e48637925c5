#include "vault/database/conditions.h"

#include "engine/base/text.h"
#include "vault/database/ecco.h"
#include "vault/database/game_reader.h"
#include "vault/database/players.h"

namespace yueqi::vault {
namespace {

// A key has only letters, digits and other scripts, so it can stand between quotes.
std::string contains(std::string_view column, std::string_view name) {
  return formatted("instr({}, '{}')", column, search_key(name));
}

// A name that was typed: the player who has it whole, or else all who have it as a part.
class Wanted {
 public:
  Wanted(const Database& database, std::string name) : part_(std::move(name)) {
    const Aliases aliases(database);
    const std::string key = name_key(part_);
    // A lone character is a surname, even if some record has cut a name down to it.
    const bool is_surname = key.size() == 3 && (key[0] & 0xF0) == 0xE0;
    const Namesakes namesakes = namesakes_of(database, aliases, part_);
    is_whole_ = !is_surname && namesakes.contains(aliases.player_of(part_));
    const std::vector<std::string> others = is_whole_ ? std::vector{part_} : aliases.keys_matching(key);
    for (const std::string& other : others) {
      const auto found = namesakes.find(aliases.player_of(other));
      if (found == namesakes.end()) continue;
      for (const Spelling& spelling : found->second) keys_.push_back('\'' + spelling.key + '\'');
    }
  }

  std::string plays(Side side) const {
    const std::string_view column = side == Side::red ? "red_key" : "black_key";
    return formatted("({} IN ({}) OR {})", column, join(keys_, ","), is_whole_ ? "false" : contains(column, part_));
  }

 private:
  std::string part_;
  bool is_whole_ = false;
  std::vector<std::string> keys_;
};

std::string has_result(Result result) { return formatted("result = {}", static_cast<int>(result)); }

std::string players_meet(const GameQuery& query, const Database& database) {
  std::vector<Wanted> players;
  for (const std::string& name : query.players) players.emplace_back(database, name);
  const auto first_plays = [&](Side side) {
    std::string sql = players[0].plays(side);
    if (players.size() > 1) sql += " AND " + players[1].plays(~side);
    if (query.fortune == GameQuery::Fortune::any) return sql;
    const bool red_wins = (side == Side::red) == (query.fortune == GameQuery::Fortune::won);
    return has_result(red_wins ? Result::red_wins : Result::black_wins) + " AND " + sql;
  };
  return formatted("({} OR {})", first_plays(Side::red), first_plays(Side::black));
}

std::vector<std::int64_t> openings_named(std::string_view name) {
  const std::string key = search_key(name);
  std::vector<std::int64_t> numbers;
  for (const Opening& opening : openings()) {
    const auto has_key = [&](std::string_view full) { return search_key(full).find(key) != std::string::npos; };
    if (has_key(opening.english) || has_key(opening.simplified)) numbers.push_back(opening.number);
  }
  if (key.empty() || numbers.empty()) fail("no opening is called {}; `yueqi games openings` lists them", quote(name));
  return numbers;
}

// Version 1 has no age for a game that takes its year from its event.
std::vector<std::int64_t> dated_by_event(const GameQuery& query, const Database& database) {
  std::vector<std::int64_t> ids;
  if (is_current(database)) return ids;
  GameReader games(database);
  for (SQLite::Statement rows(database, "SELECT id FROM games WHERE age = 0"); rows.executeStep();) {
    const std::int64_t id = rows.getColumn(0).getInt64();
    const GameDate date = heading_of(restore({.tags = games.stored(id).tags})).date;
    const bool is_late = query.until && date.latest() > query.until.latest();
    if (date && date.number >= query.since.earliest() && !is_late) ids.push_back(id);
  }
  return ids;
}

std::string within_dates(const GameQuery& query, const Database& database) {
  std::string sql = formatted("age <= {}", -std::max(query.since.earliest(), 1));
  if (query.until) {
    // GameDate::latest(), where the last day of a month needs no care.
    sql += formatted(" AND CASE WHEN age % 10000 = 0 THEN 1231 WHEN age % 100 = 0 THEN 31 ELSE 0 END - age <= {}",
                     query.until.latest());
  }
  const std::vector<std::int64_t> others = dated_by_event(query, database);
  return others.empty() ? sql : formatted("({} OR {})", sql, one_of("id", others));
}

}  // namespace

std::string one_of(std::string_view column, std::span<const std::int64_t> numbers) {
  std::string list;
  for (const std::int64_t number : numbers) list += (list.empty() ? "" : ",") + std::to_string(number);
  return formatted("{} IN ({})", column, list);
}

void check_query(const GameQuery& query) {
  if (query.players.size() > 2) fail("a game has only two players");
  for (const std::string& name : query.players) name_key(name);
  for (const auto& name : {query.red, query.black, query.event}) name_key(name.value_or("any"));
  if (query.opening && !read_ecco_range(*query.opening)) openings_named(*query.opening);
}

std::string conditions_of(const GameQuery& query, const Database& database) {
  std::string sql;
  const auto add = [&](const std::string& condition) { sql += " AND " + condition; };
  if (query.since || query.until) add(within_dates(query, database));
  if (query.result) add(has_result(*query.result));
  if (query.opening && !read_ecco_range(*query.opening)) add(one_of("opening", openings_named(*query.opening)));
  if (!query.ids.empty()) add(one_of("id", query.ids));
  if (query.red) add(Wanted(database, *query.red).plays(Side::red));
  if (query.black) add(Wanted(database, *query.black).plays(Side::black));
  if (!query.players.empty()) add(players_meet(query, database));
  if (query.event) add(contains("event_key", *query.event));
  return sql;
}

}  // namespace yueqi::vault
