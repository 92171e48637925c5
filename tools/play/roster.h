// Who plays, and what they last played, in the language of standard output.
#pragma once

#include <string>
#include <vector>

#include "tools/display/board_view.h"
#include "tools/display/wording.h"
#include "tools/play/move_history.h"
#include "tools/play/seats.h"

namespace yueqi::play {

struct RecentMove {
  int seat = 0;
  std::string text;       // in the chosen notation
  terminal::Trail trail;  // without cells unless the game has chains of hops
};

// The moves since the last turn of the next person at this keyboard, with that person's own while the others answer it.
std::vector<RecentMove> recent_moves(const MoveHistory& game, const Seating& seating, terminal::Notation notation);

// The lines beside the board: each seat, and below it its recent move.
std::vector<std::string> roster_panel(const MoveHistory& game, const Seating& seating,
                                      const std::vector<RecentMove>& moves, terminal::Style style);
// "Red: level 3.  Black: you."
std::string roster_line(const MoveHistory& game, const Seating& seating);
// How the game stands, with the names of the mover or the winners.
std::string named_standing(const MoveHistory& game, const Seating& seating);

}  // namespace yueqi::play
