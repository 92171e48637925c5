// What a vault holds, in memory.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "vault/book/symmetry.h"

namespace yueqi::vault {

// For the side that makes the move. Games without a result count in `games` only.
struct Counts {
  std::uint32_t games = 0;
  std::uint32_t wins = 0;
  std::uint32_t draws = 0;
  std::uint32_t losses = 0;
  std::uint32_t weight = 0;  // from an imported book, which knows no games

  std::uint64_t frequency() const { return std::uint64_t{games} + weight; }
  bool is_consistent() const { return frequency() > 0 && std::uint64_t{wins} + draws + losses <= games; }
  bool operator==(const Counts&) const = default;
};

// One move of one position, both in the stored form.
struct Entry {
  Key key;
  Move move{};
  bool only_black = false;  // the position was met only with Black to move, and is exported so
  Counts counts;

  bool operator==(const Entry&) const = default;
};

inline bool comes_before(const Entry& a, const Entry& b) {
  const auto order = a.key <=> b.key;
  return std::is_neq(order) ? std::is_lt(order) : a.move.code() < b.move.code();
}

Entry make_entry(const Position& position, Move move, const Counts& counts);
// The entry's position with the colours that it was met in, and its move there. Throws Error if either is impossible.
std::pair<Position, Move> as_played(const Entry& entry);

struct Contents {
  static constexpr std::size_t max_credit_bytes = 4096;

  int plies = 0;                     // how far into each game moves are taken
  std::string credit;                // lines that say where the games come from
  std::vector<Entry> entries;        // in order, and no move twice
  std::vector<std::uint64_t> games;  // the fingerprints of the games counted, in order

  // Throws Error past the limit.
  void add_credit_line(std::string_view line);
  std::uint64_t positions() const;
  bool operator==(const Contents&) const = default;
};

// "games 9 wins 4 draws 3 losses 2", and then "weight N" if there is one.
std::string counts_text(const Counts& counts);

}  // namespace yueqi::vault
