#include "vault/book/build/obk_export.h"

#include <SQLiteCpp/VariadicBind.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "engine/base/error.h"
#include "engine/xiangqi/board/attacks.h"
#include "vault/book/choice.h"
#include "vault/book/database.h"
#include "vault/book/foreign_rows.h"

namespace yueqi::vault {
namespace {

Database empty_obk() {
  Database database = Database::in_memory();
  database.execute(
      "CREATE TABLE bhobk(id INTEGER PRIMARY KEY AUTOINCREMENT, vkey INTEGER, vmove INTEGER, vscore INTEGER, "
      "vwin INTEGER, vdraw INTEGER, vlost INTEGER, vvalid INTEGER, vmemo BLOB, vindex INTEGER)");
  return database;
}

class ObkWriter {
 public:
  explicit ObkWriter(const Contents& contents) : entries_(contents.entries), written_sides_(entries_.size()) {}

  // The vault holds one form of a position for both colours, and .obk does not. Each is written in the colours that it
  // was met in, and in those that the vault's moves lead to.
  std::string write() {
    database_.execute("BEGIN");
    for (std::size_t at = 0; at < entries_.size(); ++at) {
      if (at > 0 && entries_[at].key == entries_[at - 1].key) continue;
      for (waiting_ = {as_played(entries_[at]).first}; !waiting_.empty();) {
        const Position position = waiting_.back();
        waiting_.pop_back();
        write_position(position);
      }
    }
    database_.execute("CREATE INDEX idxkey ON bhobk(vkey); COMMIT");
    return database_.bytes();
  }

 private:
  void write_position(const Position& position) {
    const Orientation orientation(position);
    const std::span<const Entry> moves(std::ranges::lower_bound(entries_, orientation.key(), {}, &Entry::key),
                                       std::ranges::upper_bound(entries_, orientation.key(), {}, &Entry::key));
    if (moves.empty()) return;
    std::uint8_t& sides = written_sides_[moves.begin() - entries_.begin()];
    const int side = 1 << index(position.side_to_move());
    if ((sides & side) != 0) return;
    sides |= side;

    // Scores stay within 16 bits, as in the books that GUIs come with.
    double scale = 1;
    for (const Entry& entry : moves) scale = std::max(scale, merit(entry.counts) / 32767);
    for (const Entry& entry : moves) {
      const Move move = orientation.from_stored(entry.move);
      if (!on_board(move.from()) || !on_board(move.to()) || !is_legal(position, move)) fail("a move is illegal");
      const auto score = static_cast<std::int64_t>(std::ceil(merit(entry.counts) / scale));
      // Not every GUI looks for the mirror image.
      add_row(obk_keys().key(position), move, score, entry.counts);
      if (!orientation.is_symmetric() || mirrored(move) != move) {
        add_row(obk_keys().key(position, true), mirrored(move), score, entry.counts);
      }
      waiting_.push_back(position);
      waiting_.back().make(move);
    }
  }

  void add_row(std::uint64_t key, Move move, std::int64_t score, const Counts& counts) {
    insert_.reset();
    SQLite::bind(insert_, static_cast<std::int64_t>(key), int{move.code()}, score, counts.wins, counts.draws,
                 counts.losses);
    // GUIs look for a key with its top bit set as the double with those bits. SQLite would store a NaN as NULL.
    const auto as_double = std::bit_cast<double>(key);
    if (key >> 63 != 0 && !std::isnan(as_double)) insert_.bind(1, as_double);
    insert_.exec();
  }

  std::span<const Entry> entries_;
  std::vector<std::uint8_t> written_sides_;  // at the first entry of each position
  std::vector<Position> waiting_;
  Database database_ = empty_obk();
  SQLite::Statement insert_{database_, "INSERT INTO bhobk VALUES(NULL, ?, ?, ?, ?, ?, ?, 1, '', NULL)"};
};

}  // namespace

std::string write_obk(const Contents& contents) try {
  return ObkWriter(contents).write();
} catch (const SQLite::Exception& fault) {
  fail_from(fault);
}

}  // namespace yueqi::vault
