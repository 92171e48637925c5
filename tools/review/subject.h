// The record under review, and who played it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>
#include "protocol/games/variant.h"
#include "vault/records/record.h"

namespace yueqi::review {

struct Contestant {
  enum class Fortune : std::uint8_t { open, won, drew, lost };

  std::string seat;  // as the referee names it
  std::string name;  // the player's, or else the seat's in the language of standard output
  int team = 0;      // the first seat of it
  Fortune fortune = Fortune::open;
};

struct Subject {
  // Leaves out what an earlier review has added. Throws Error for a game that cannot be reviewed.
  explicit Subject(vault::Record source);

  const GameTraits& traits() const { return traits_of(record.variant()); }
  int seat_count() const { return record.seat_count(); }
  int side_count() const;
  // Of the move that has `ply` before it.
  int seat_at(std::size_t ply) const { return (record.first_turn() + static_cast<int>(ply)) % seat_count(); }
  int round_at(std::size_t ply) const { return (record.first_turn() + static_cast<int>(ply)) / seat_count() + 1; }
  // After so many moves.
  std::unique_ptr<Referee> position_after(std::size_t plies) const;
  // Empty if it has none.
  std::string opening(Language language) const;
  // The players with `dash` between them.
  std::string players(std::string_view dash) const;

  vault::Record record;
  PositionText line;   // its main line
  RuleSettings rules;  // the record's, but without a limit that the game went on past
  std::vector<Contestant> seats;
  Sentence ending;   // checkers: how the rules ended it, if they did
  std::string file;  // "-" is standard input
  int number = 1;    // in the file
};

}  // namespace yueqi::review
