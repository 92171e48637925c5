// Who makes the next move, once people may resign from a game that goes on.
#pragma once

#include <optional>
#include <string>

#include "tools/play/move_history.h"
#include "tools/play/seats.h"

namespace yueqi::play {

// The move that nobody is asked for: the pass of an army that is out, or the resignation of one who has left.
std::optional<std::string> forced_move(const MoveHistory& game, const Seating& seating);
// Whether the engine plays this seat now.
bool engine_plays(const MoveHistory& game, const Seating& seating, int seat);
// Whether it has resigned, even if its men wait for its turn to leave.
bool has_left(const MoveHistory& game, const Seating& seating, int seat);
inline bool has_turns(const MoveHistory& game, const Seating& seating, int seat) {
  return !has_left(game, seating, seat) && !game.referee().has_retired(seat);
}
// Those on the LAN who are waited for.
int missing_players(const MoveHistory& game, const Seating& seating);
// Whether the move after that step was its seat's occupant's to choose.
bool was_chosen(const MoveHistory& game, const Seating& seating, int step);

// Ends the game if nobody is left to play it. Otherwise the seat's men leave on its turn, or the engine plays them on
// for a partner, and this returns what to tell the table. Throws Error if the seat is out already.
Sentence resign_seat(MoveHistory& game, Seating& seating, int seat);
// Those at that step or later.
void withdraw_resignations(Seating& seating, int step);

}  // namespace yueqi::play
