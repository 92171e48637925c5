#include "vault/database/upkeep.h"

#include "vault/database/aliases.h"
#include "vault/database/game_reader.h"
#include "vault/database/position_index.h"

namespace yueqi::vault {

// The index of positions keeps their entries, which a search passes over.
std::int64_t delete_games(const std::string& file, const std::set<std::int64_t>& ids) {
  return naming_file(file, [&] {
    Database database = open_collection_to_write(file, false);
    database.execute("BEGIN IMMEDIATE");
    SQLite::Statement erase(database, "DELETE FROM games WHERE id = ?");
    SQLite::Statement retire(database, "INSERT INTO deleted VALUES (?)");
    for (const std::int64_t id : ids) {
      if (restart(erase, id).exec() == 0) fail("there is no game {}; nothing is deleted", id);
      restart(retire, id).exec();
    }
    const std::int64_t left = game_count(database);
    database.execute("COMMIT");
    return left;
  });
}

Verification verify_collection(const std::string& file, const std::function<void(std::int64_t)>& progress) {
  Verification found;
  const auto passes = [&](const auto& check) {
    try {
      naming_file(file, check);
      return true;
    } catch (const Error& error) {
      found.faults.push_back(sentence_of(error));
      return false;
    }
  };
  passes([&] {
    Database database = open_collection(file);
    database.execute("BEGIN");
    passes([&] { check_pages(database, "integrity_check"); });
    passes([&] { return Aliases(database); });
    GameReader games(database);
    PositionIndex positions(database, PositionIndex::Use::check);
    bool is_indexed = true;
    const std::vector<std::int64_t> ids = games.ids();
    for (const std::int64_t id : ids) {
      if (found.faults.size() >= Verification::most_faults) return;
      Record record;
      if (!passes([&] { record = games.load(id).record; })) continue;
      is_indexed = is_indexed && passes([&] { positions.add(id, record.start().position, record.main_line()); });
      if (++found.games % 256 == 0 && progress) progress(found.games);
    }
    if (is_indexed) passes([&] { positions.flush(); });
    const std::int64_t deleted =
        is_current(database) ? database.execAndGet("SELECT count(*) FROM deleted").getInt64() : 0;
    if (const std::int64_t missing = last_game_id(database) - deleted - std::ssize(ids); missing > 0) {
      fail("the database is damaged or truncated: {}", plural(missing, "{} game is missing", "{} games are missing"));
    }
  });
  return found;
}

}  // namespace yueqi::vault
