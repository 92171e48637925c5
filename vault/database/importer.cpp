#include "vault/database/importer.h"

#include <utility>

#include "vault/book/openings.h"
#include "vault/database/copies.h"

namespace yueqi::vault {
namespace {

// Thousands of games may share a few moves, or none, and their players too. A record is compared with the first so many
// of them, and beyond those is a duplicate only of its exact copy. The first stay the first, so a second import of a
// file adds nothing.
constexpr int most_compared = 16;

std::vector<std::int64_t> ids_from(SQLite::Statement& rows) {
  std::vector<std::int64_t> ids;
  while (rows.executeStep()) ids.push_back(rows.getColumn(0).getInt64());
  return ids;
}

}  // namespace

Importer::Importer(const std::string& file) try
    : database_(open_collection_to_write(file, true)),
      same_copy_(database_, "SELECT id FROM games WHERE copy = ?"),
      same_heading_(database_, formatted("SELECT id FROM games INDEXED BY lines WHERE line = ? AND red_key = ? AND "
                                         "black_key = ? AND age = ? AND result = ? ORDER BY id LIMIT {}",
                                         most_compared)),
      same_line_(database_,
                 formatted("SELECT id, red_key, black_key, age FROM games WHERE line = ? LIMIT {}", most_compared)),
      insert_(database_, "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, :moves, :tags, :tree)"),
      update_(database_, "UPDATE games SET event_key = ?2, copy = ?3, tags = :tags, tree = :tree WHERE id = ?1") {
} catch (const SQLite::Exception& fault) {
  fail_from(fault);
}

Importer::Outcome Importer::add(const Record& record) try {
  if (!std::exchange(is_writing_, true)) {
    database_.execute("BEGIN IMMEDIATE");
    last_id_ = last_game_id(database_);
  }
  const StoredGame fresh = stored_form(record);
  const std::int64_t line = hash_column(fresh.line());
  const Heading heading = heading_of(record);
  const std::vector<Move> moves = record.main_line();
  bool is_known_line = false;
  std::int64_t likely = 0;
  for (restart(same_line_, line); likely == 0 && same_line_.executeStep(); is_known_line = true) {
    const Heading known{.red = same_line_.getColumn(1).getString(),
                        .black = same_line_.getColumn(2).getString(),
                        .date = date_of_age(same_line_.getColumn(3).getInt64())};
    if (are_likely_copies(known, heading, static_cast<int>(moves.size()))) likely = same_line_.getColumn(0).getInt64();
  }
  same_line_.reset();
  if (const auto merged = is_known_line ? merge(fresh, line, heading) : std::nullopt) return *merged;

  const Opening* opening = opening_of(record.start().position, moves);
  restart(insert_, ++last_id_, -heading.date.number, static_cast<int>(fresh.result),
          opening != nullptr ? opening->number : 0, heading.red, heading.black, heading.event, line, checksum_of(fresh),
          fresh.start);
  bind_blob(insert_, ":moves", fresh.moves);
  bind_blob(insert_, ":tags", fresh.tags);
  bind_blob(insert_, ":tree", fresh.tree);
  insert_.exec();
  positions_.add(last_id_, record.start().position, moves);
  return {Fate::added, last_id_, likely};
} catch (const SQLite::Exception& fault) {
  fail_from(fault);
}

std::optional<Importer::Outcome> Importer::merge(const StoredGame& fresh, std::int64_t line, const Heading& heading) {
  for (const std::int64_t id : ids_from(restart(same_copy_, checksum_of(fresh)))) {
    if (games_.stored(id) == fresh) return {{Fate::duplicate, id}};
  }
  std::int64_t lesser = 0;
  restart(same_heading_, line, heading.red, heading.black, -heading.date.number, static_cast<int>(fresh.result));
  for (const std::int64_t id : ids_from(same_heading_)) {
    const StoredGame old = games_.stored(id);
    if (has_all_of(old, fresh)) return {{Fate::duplicate, id}};
    if (lesser == 0 && has_all_of(fresh, old)) lesser = id;
  }
  if (lesser == 0) return std::nullopt;
  restart(update_, lesser, heading.event, checksum_of(fresh));
  bind_blob(update_, ":tags", fresh.tags);
  bind_blob(update_, ":tree", fresh.tree);
  update_.exec();
  return {{Fate::merged, lesser}};
}

std::int64_t Importer::games() try { return game_count(database_); } catch (const SQLite::Exception& fault) {
  fail_from(fault);
}

void Importer::commit() try {
  if (!std::exchange(is_writing_, false)) return;
  positions_.flush();
  database_.execute("COMMIT");
} catch (const SQLite::Exception& fault) {
  fail_from(fault);
}

}  // namespace yueqi::vault
