// Gathering games and other books into a vault's contents.
#pragma once

#include <cstdint>
#include <span>
#include <unordered_set>

#include "vault/book/contents.h"
#include "vault/records/record.h"

namespace yueqi::vault {

// Makes `entry` of the two: games and results add up, and so do marks. Of two weights the greater stays, so importing a
// book twice changes nothing, and of two scores that of the longer search.
void absorb(Entry& entry, const Entry& other);

// But for the order of a note's lines, the result does not depend on the order in which things are added.
class Builder {
 public:
  explicit Builder(int plies) { contents_.plies = plies; }

  // Counts the first plies of the main line. Returns false for a duplicate: the same moves from the same start.
  bool add_game(const Record& record);
  // Throws Error if the note grows too long.
  void add_entry(const Entry& entry, std::string_view note = {});
  void add_repertoire_sides(Marks sides) { contents_.repertoire.bits |= sides.bits; }
  // Adds the credit's lines that are new. Throws Error if it grows too long.
  void add_credit(std::string_view credit);
  // Another vault. If all its games are known they are not counted again. Returns how many games were known. Throws
  // Error if both have scores, by different repetition rules.
  std::uint64_t add_contents(const Contents& other);

  // Drops the moves that have fewer games and nothing else to them.
  Contents finish(std::uint32_t min_games = 1) &&;

 private:
  void merge_entries();

  Contents contents_;
  std::size_t merged_ = 0;  // so many entries at the front are in order
  std::unordered_set<std::uint64_t> games_;
};

}  // namespace yueqi::vault
