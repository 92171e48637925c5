// The SQLite file of a game collection.
#pragma once

#include <SQLiteCpp/VariadicBind.h>

#include <cstdint>
#include <string>

#include "vault/book/database.h"
#include "vault/database/stored_game.h"

namespace yueqi::vault {

// In the file's user_version. It covers the tables, and also search_key() and PositionHash, whose values they hold.
constexpr int collection_version = 1;

// Both undo what an import that was killed had half written. They throw Error, without the file's name, if it is
// something else or of a newer version. An empty file is an empty collection. SQLite's own faults are
// SQLite::Exception.
Database open_collection(const std::string& file);
Database open_or_create_collection(const std::string& file);

// The columns that stored_game() wants, in its order.
constexpr std::string_view stored_columns = "start, moves, tags, tree, result";
StoredGame stored_game(const SQLite::Statement& row);

// The highest id of a game, or 0.
std::int64_t last_game_id(Database& database);

// Starts the statement again, with these for its first parameters.
template <typename... Values>
SQLite::Statement& restart(SQLite::Statement& statement, const Values&... values) {
  statement.reset();
  SQLite::bind(statement, values...);
  return statement;
}

// SQLite::bind() takes a string for text.
void bind_blob(SQLite::Statement& statement, const char* parameter, const std::string& bytes);

}  // namespace yueqi::vault
