// What a vault holds, in memory.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/repetition_rule.h"
#include "vault/book/finding.h"
#include "vault/book/symmetry.h"

namespace yueqi::vault {

// For the side that makes the move. Games without a result count in `games` only.
struct Counts {
  std::uint32_t games = 0;
  std::uint32_t wins = 0;
  std::uint32_t draws = 0;
  std::uint32_t losses = 0;
  std::uint32_t weight = 0;  // from an imported book, which knows no games, or set by hand

  std::uint64_t frequency() const { return std::uint64_t{games} + weight; }
  bool is_consistent() const { return std::uint64_t{wins} + draws + losses <= games; }
  bool operator==(const Counts&) const = default;
};

// What the vault's owner has said of a move.
struct Marks {
  enum Mark : std::uint8_t {
    red = 1,  // it is in Red's repertoire
    black = 2,
    reply = 4,  // a repertoire expects it of the opponent
    main = 8,   // on a repertoire's main line, or first in its position
    barred = 16,
    all = 31
  };
  static Mark of(Side side) { return side == Side::red ? red : black; }

  std::uint8_t bits = 0;

  bool has_any(int marks) const { return (bits & marks) != 0; }
  bool operator==(const Marks&) const = default;
};

// One move of one position, both in the stored form.
struct Entry {
  Key key;
  Move move{};
  // The position was met only with Black to move, or only as its mirror image, and is exported so.
  bool only_black : 1 = false;
  bool only_mirrored : 1 = false;
  bool as_twin : 1 = false;  // in a symmetric position, it was given as its mirror image
  Marks marks;
  Counts counts;
  std::uint32_t twin_games = 0;  // those in which it was played the other way round than `as_twin` says
  Finding finding;

  bool is_consistent() const { return counts.is_consistent() && twin_games <= counts.games; }
  bool operator==(const Entry&) const = default;
};

inline bool comes_before(const Entry& a, const Entry& b) {
  const auto order = a.key <=> b.key;
  return std::is_neq(order) ? std::is_lt(order) : a.move.code() < b.move.code();
}

Entry make_entry(const Position& position, Move move, const Counts& counts = {});
// The entry's position in the form that it was met in, and its move there. Throws Error if either is impossible.
std::pair<Position, Move> as_played(const Entry& entry);

struct Contents {
  static constexpr std::size_t max_credit_bytes = 4096;
  static constexpr std::size_t max_note_bytes = 16384;
  static constexpr std::size_t max_engines = 255;
  static constexpr std::size_t max_engine_name_bytes = 200;

  int plies = 0;                                               // how far into each game moves are taken
  std::string credit;                                          // lines that say where the games come from
  std::vector<Entry> entries;                                  // in order, and no move twice
  std::vector<std::uint64_t> games;                            // the fingerprints of the games counted, in order
  std::vector<std::string> engines;                            // that gave scores
  Marks repertoire;                                            // the sides that have one here
  RepetitionRule rule = RepetitionRule::asian;                 // by which the scores were found
  std::map<std::pair<Key, std::uint16_t>, std::string> notes;  // by an entry's key and move

  std::span<const Entry> entries_of(const Key& key) const;
  std::string_view note_of(const Entry& entry) const;
  std::string_view engine_of(const Finding& finding) const;

  // These three throw Error past their limit.
  void add_credit_line(std::string_view line);
  // Adds the lines of `text`, trimmed and without control codes, unless the entry's note has them already.
  void add_note(const Entry& entry, std::string_view text);
  // For Finding::engine. A new name is added.
  std::uint8_t engine_number(std::string_view name);

  void remove_note(const Entry& entry) { notes.erase({entry.key, entry.move.code()}); }
  std::uint64_t positions() const;
  bool operator==(const Contents&) const = default;
};

// "games 9 wins 4 draws 3 losses 2", and then "weight N" if there is one.
std::string counts_text(const Counts& counts);
// " eval 25 nodes 100000", or nothing without a score.
std::string eval_text(const Finding& finding);
// Trimmed, and with a space for each control code.
std::string clean_line(std::string_view line);

}  // namespace yueqi::vault
