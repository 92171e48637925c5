// A game of either kind, as a review needs it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tools/notes/note_tree.h"

namespace yueqi::review {

struct Contestant {
  enum class Fortune : std::uint8_t { open, won, drew, lost };

  std::string seat;  // as the referee names it
  std::string name;  // the player's, or else the seat's in the language of standard output
  int team = 0;      // the first seat of it
  Fortune fortune = Fortune::open;
};

struct InputGame {
  // Throws Error for an illegal move, or a game that cannot be reviewed.
  InputGame(vault::MainLine source, const RuleSettings& game_rules);

  bool is_on_star() const { return traits_of(variant).board == BoardShape::star; }
  int seat_count() const { return static_cast<int>(seats.size()); }
  int side_count() const;
  // Of the move that has `ply` before it.
  int seat_at(std::size_t ply) const { return (first_turn + static_cast<int>(ply)) % seat_count(); }
  int round_at(std::size_t ply) const { return (first_turn + static_cast<int>(ply)) / seat_count() + 1; }
  // Empty if it has none.
  std::string opening(Language language) const;
  // The players with `dash` between them.
  std::string players(std::string_view dash) const;

  Variant variant;
  RuleSettings rules;
  PositionText line;
  vault::Record record;  // the tags and result; in xiangqi, the whole record
  NoteTree notes;        // with the game as its main line
  std::vector<Contestant> seats;
  int first_turn = 0;  // the moves before the first, counted from the first seat's in the first round
  Sentence ending;     // checkers: how the rules ended it, if they did
  std::string file;    // "-" is standard input
  int number = 1;      // in the file
};

}  // namespace yueqi::review
