// Losses by perpetual check and chase, under the Asian rules.
#pragma once

#include <vector>

#include "tools/tablebase/retrograde.h"

namespace yueqi::xiangqi::tablebase {

// One way to offend on every move.
struct Offence {
  Kind victim;          // the king for checks
  bool pinned = false;  // a rook on the leg of a knight that aims at its king, which even a chased side may not chase
};

// The offences that the material allows, checks first.
std::vector<Offence> offences_in(Material material);

// Finds the open positions in which a side can be kept offending in this way for ever, on pain of losing, by an
// opponent whose own moves are no equal offence. Returns their moves that do not lose.
ForbiddenMoves find_forbidden_moves(const Retrograde& known, Offence offence);

// The exact part of the above: those of `offender`'s `suspects` that are such positions.
std::deque<Entry> confirm_suspects(const Retrograde& known, Offence offence, Side offender, RowSets suspects);

}  // namespace yueqi::xiangqi::tablebase
