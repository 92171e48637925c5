#include "vault/database/game_reader.h"

#include <algorithm>

namespace yueqi::vault {
namespace {

constexpr std::string_view select_games = "SELECT start, moves, tags, tree, result, copy, age, opening, id FROM games";

}  // namespace

std::int64_t checksum_of(const StoredGame& game) {
  return hash_column(formatted("{} {} {} {}:{}{}{}{}", static_cast<int>(game.result), game.start.size(),
                               game.moves.size(), game.tags.size(), game.start, game.moves, game.tags, game.tree));
}

GameReader::GameReader(const Database& database)
    : database_(database),
      row_(database, formatted("{} WHERE id = ?", select_games)),
      has_checksums_(is_current(database)) {}

std::vector<std::int64_t> GameReader::ids() const {
  std::vector<std::int64_t> ids;
  for (SQLite::Statement rows(database_, "SELECT id FROM games ORDER BY id"); rows.executeStep();) {
    ids.push_back(rows.getColumn(0).getInt64());
  }
  return ids;
}

StoredGame GameReader::checked_game(const SQLite::Statement& row) const {
  const auto bytes = [&](int column) { return row.getColumn(column).getString(); };
  StoredGame game{bytes(0), bytes(1), bytes(2), bytes(3), static_cast<Result>(row.getColumn(4).getInt() & 3)};
  if (has_checksums_ && row.getColumn(5).getInt64() != checksum_of(game)) {
    fail("game {} is damaged: {}", row.getColumn(8).getInt64(), sentence("it fails its checksum"));
  }
  return game;
}

StoredGame GameReader::stored(std::int64_t id) {
  if (!restart(row_, id).executeStep()) fail("game {} is damaged: {}", id, sentence("only the index has it"));
  StoredGame game = checked_game(row_);
  date_ = date_of_age(row_.getColumn(6).getInt64());
  opening_ = row_.getColumn(7).getInt64();
  row_.reset();
  return game;
}

void GameReader::visit(const std::string& conditions,
                       const std::function<void(std::int64_t, const StoredGame&)>& visit) const {
  const std::string sql = formatted("{} NOT INDEXED WHERE true {} ORDER BY id", select_games, conditions);
  for (SQLite::Statement rows(database_, sql); rows.executeStep();) {
    const std::int64_t id = rows.getColumn(8).getInt64();
    const StoredGame game = checked_game(rows);
    try {
      visit(id, game);
    } catch (const Error& error) {
      fail("game {} is damaged: {}", id, sentence_of(error));
    }
  }
}

FoundGame GameReader::load(std::int64_t id) {
  const StoredGame game = stored(id);
  const auto opening = std::ranges::find(openings(), opening_, &Opening::number);
  try {
    FoundGame found{id, restore(game), date_, opening != openings().end() ? &*opening : nullptr};
    // Version 1 takes no year from the event.
    if (!found.date && !has_checksums_) found.date = heading_of(found.record).date;
    return found;
  } catch (const Error& error) {
    fail("game {} is damaged: {}", id, sentence_of(error));
  }
}

}  // namespace yueqi::vault
