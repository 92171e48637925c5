#include "vault/database/importer.h"

#include <utility>

#include "engine/base/bytes.h"
#include "vault/book/openings.h"

namespace yueqi::vault {
namespace {

// Thousands of games may share a few moves, or none. A record is compared with so many of them, and beyond those is a
// duplicate only of its exact copy.
constexpr int most_compared = 32;

std::int64_t hash_column(std::string_view bytes) { return static_cast<std::int64_t>(checksum(bytes)); }

// Without the counters, which not every format keeps.
std::string_view board_and_side(std::string_view start) {
  start = start.substr(0, start.find(" - -"));
  return xiangqi::start_fen.starts_with(start) ? "" : start;
}

// PGN's way to leave a tag open is "?", or "????.??.??".
bool says_nothing(std::string_view value) { return value.find_first_not_of("?.-* ") == std::string_view::npos; }

}  // namespace

Importer::Importer(const std::string& file) try
    : database_(open_or_create_collection(file)),
      same_copy_(database_, "SELECT id FROM games WHERE line = ? AND copy = ?"),
      same_line_(database_, formatted("SELECT {}, id, red_key, black_key, age FROM games WHERE line = ? LIMIT {}",
                                      stored_columns, most_compared)),
      insert_(database_, "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, :moves, :tags, :tree)"),
      update_(database_,
              "UPDATE games SET age = ?2, result = ?3, red_key = ?4, black_key = ?5, event_key = ?6, tags = :tags, "
              "tree = :tree WHERE id = ?1"),
      last_id_(last_game_id(database_)) {
  // Changes wait in memory until they are committed, so that searches can go on.
  database_.execute("PRAGMA cache_size = -131072");
} catch (const SQLite::Exception& fault) {
  fail_from(fault);
}

Importer::Fate Importer::add(const Record& record) try {
  if (!std::exchange(is_writing_, true)) {
    database_.execute("BEGIN IMMEDIATE");
    last_id_ = last_game_id(database_);
  }
  const StoredGame fresh = stored_form(record);
  const std::int64_t line = hash_column(std::string(board_and_side(fresh.start)) + fresh.moves);
  const std::int64_t copy = hash_column(std::string(result_text(fresh.result)) + fresh.tags + fresh.tree);
  const bool is_copy = restart(same_copy_, line, copy).executeStep();
  same_copy_.reset();
  if (is_copy) return Fate::duplicate;

  const Heading heading = heading_of(record);
  const std::vector<Move> moves = record.main_line();
  for (restart(same_line_, line); same_line_.executeStep();) {
    const StoredGame old = stored_game(same_line_);
    const Heading known{.red = same_line_.getColumn(6).getString(),
                        .black = same_line_.getColumn(7).getString(),
                        .date = {static_cast<int>(-same_line_.getColumn(8).getInt64())}};
    const bool has_other_notes = !old.tree.empty() && !fresh.tree.empty() && old.tree != fresh.tree;
    if (old.moves != fresh.moves || board_and_side(old.start) != board_and_side(fresh.start) || has_other_notes ||
        are_different_games(known, heading, static_cast<int>(moves.size()))) {
      continue;
    }
    const std::int64_t id = same_line_.getColumn(5).getInt64();
    same_line_.reset();
    return merge(id, old, record, fresh);
  }

  const Opening* opening = opening_of(record.start().position, moves);
  restart(insert_, ++last_id_, -heading.date.number, static_cast<int>(fresh.result),
          opening != nullptr ? opening->number : 0, heading.red, heading.black, heading.event, line, copy, fresh.start);
  bind_blob(insert_, ":moves", fresh.moves);
  bind_blob(insert_, ":tags", fresh.tags);
  bind_blob(insert_, ":tree", fresh.tree);
  insert_.exec();
  positions_.add(last_id_, record.start().position, moves);
  return Fate::added;
} catch (const SQLite::Exception& fault) {
  fail_from(fault);
}

Importer::Fate Importer::merge(std::int64_t id, const StoredGame& old, const Record& record, const StoredGame& fresh) {
  Record merged = restore({.tags = old.tags});
  for (const auto& [name, value] : record.tags) {
    if (says_nothing(merged.tag(name)) && !says_nothing(value)) merged.set_tag(name, value);
  }
  const std::string tags = stored_form(merged).tags;
  const Result result = old.result != Result::unknown ? old.result : fresh.result;
  const std::string& tree = old.tree.empty() ? fresh.tree : old.tree;
  if (tags == old.tags && result == old.result && tree == old.tree) return Fate::duplicate;

  const Heading heading = heading_of(merged);
  restart(update_, id, -heading.date.number, static_cast<int>(result), heading.red, heading.black, heading.event);
  bind_blob(update_, ":tags", tags);
  bind_blob(update_, ":tree", tree);
  update_.exec();
  return Fate::merged;
}

void Importer::commit() try {
  if (!std::exchange(is_writing_, false)) return;
  positions_.flush();
  database_.execute("COMMIT");
} catch (const SQLite::Exception& fault) {
  fail_from(fault);
}

}  // namespace yueqi::vault
