#include "vault/database/importer.h"

#include <utility>

#include "engine/base/bytes.h"
#include "vault/book/openings.h"

namespace yueqi::vault {
namespace {

// Thousands of games may share a few moves, or none. A record is compared with so many of them, and beyond those is a
// duplicate only of its exact copy.
constexpr int most_compared = 32;

constexpr std::string_view select_last_id = "SELECT max(id) FROM games";

std::int64_t hash_column(std::string_view bytes) { return static_cast<std::int64_t>(checksum(bytes)); }

// Without the counters, which not every format keeps.
std::string_view board_and_side(std::string_view start) {
  start = start.substr(0, start.find(" - -"));
  return xiangqi::start_fen.starts_with(start) ? "" : start;
}

// PGN's way to leave a tag open is "?", or "????.??.??".
bool says_nothing(std::string_view value) { return value.find_first_not_of("?.-* ") == std::string_view::npos; }

}  // namespace

Importer::Importer(const std::string& file)
    : database_(open_or_create_collection(file)),
      same_copy_(database_, "SELECT id FROM games WHERE line = ? AND copy = ?"),
      same_line_(database_, formatted("SELECT {}, id, red_key, black_key, age FROM games WHERE line = ? LIMIT {}",
                                      stored_columns, most_compared)),
      insert_(database_, "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"),
      update_(database_,
              "UPDATE games SET age = ?, result = ?, red_key = ?, black_key = ?, event_key = ?, tags = ?, tree = ? "
              "WHERE id = ?"),
      last_id_(select_number(database_, select_last_id)) {
  // Changes wait in memory until they are committed, so that searches can go on.
  database_.execute("PRAGMA cache_size = -131072");
}

Importer::Fate Importer::add(const Record& record) {
  if (!std::exchange(is_writing_, true)) {
    database_.execute("BEGIN IMMEDIATE");
    last_id_ = select_number(database_, select_last_id);
  }
  const StoredGame fresh = stored_form(record);
  const std::int64_t line = hash_column(std::string(board_and_side(fresh.start)) + fresh.moves);
  const std::int64_t copy = hash_column(std::string(result_text(fresh.result)) + fresh.tags + fresh.tree);
  const bool is_copy = same_copy_.with({line, copy}).next();
  same_copy_.close();
  if (is_copy) return Fate::duplicate;

  const Heading heading = heading_of(record);
  const std::vector<Move> moves = record.main_line();
  for (same_line_.with({line}); same_line_.next();) {
    const StoredGame old = stored_game(same_line_);
    const Heading known{.red = std::string(same_line_.text(6)),
                        .black = std::string(same_line_.text(7)),
                        .date = {static_cast<int>(-same_line_.number(8))}};
    const bool has_other_notes = !old.tree.empty() && !fresh.tree.empty() && old.tree != fresh.tree;
    if (old.moves != fresh.moves || board_and_side(old.start) != board_and_side(fresh.start) || has_other_notes ||
        are_different_games(known, heading, static_cast<int>(moves.size()))) {
      continue;
    }
    const std::int64_t id = same_line_.number(5);
    same_line_.close();
    return merge(id, old, record, fresh);
  }

  const Opening* opening = opening_of(record.start().position, moves);
  insert_
      .with({++last_id_, -heading.date.number, static_cast<int>(fresh.result), opening != nullptr ? opening->number : 0,
             heading.red, heading.black, heading.event, line, copy, fresh.start, Blob{fresh.moves}, Blob{fresh.tags},
             Blob{fresh.tree}})
      .next();
  positions_.add(last_id_, record.start().position, moves);
  return Fate::added;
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
  update_
      .with({-heading.date.number, static_cast<int>(result), heading.red, heading.black, heading.event, Blob{tags},
             Blob{tree}, id})
      .next();
  return Fate::merged;
}

void Importer::commit() {
  if (!std::exchange(is_writing_, false)) return;
  positions_.flush();
  database_.execute("COMMIT");
}

}  // namespace yueqi::vault
