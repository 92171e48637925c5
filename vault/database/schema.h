// The SQLite file of a game collection.
#pragma once

#include <SQLiteCpp/VariadicBind.h>

#include <cstdint>
#include <string>

#include "engine/base/error.h"
#include "vault/book/database.h"

namespace yueqi::vault {

// In the file's user_version. It covers the tables, and also search_key() and PositionHash, whose values they hold.
constexpr int collection_version = 2;

// These undo what an import that was killed had half written. They throw Error, without the file's name, if it is
// something else, damaged or of a newer version. An empty file is an empty collection. SQLite's own faults are
// SQLite::Exception. The first leaves a file of version 1 as it is, and the second upgrades it.
Database open_collection(const std::string& file);
Database open_collection_to_write(const std::string& file, bool may_create);

// Version 1 has no checksums, aliases or deleted games.
bool is_current(const Database& database);

// Throws Error if that check of SQLite's, quick_check or integrity_check, finds a fault.
void check_pages(const Database& database, std::string_view check);

// The highest id that a game has or has had, or 0.
std::int64_t last_game_id(Database& database);
std::int64_t game_count(Database& database);

// A checksum as a column holds it.
std::int64_t hash_column(std::string_view bytes);

// Runs `action`, and puts the file's name before any fault.
template <typename Action>
auto naming_file(const std::string& file, const Action& action) try {
  try {
    return action();
  } catch (const SQLite::Exception& fault) {
    fail_from(fault);
  }
} catch (const Error& error) {
  fail("{}: {}", file, sentence_of(error));
}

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
