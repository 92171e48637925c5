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

// The open positions in which a side can be kept offending in this way for ever, on pain of losing, by an opponent
// whose own moves are no equal offence.
std::vector<ForbiddenLoss> find_forbidden_losses(const Retrograde& known, Offence offence);

// The exact part of the above, among the `suspects` of `offender`.
std::vector<ForbiddenLoss> confirm_forbidden_losses(const Retrograde& known, Offence offence, Side offender,
                                                    const RowSets& suspects);

}  // namespace yueqi::xiangqi::tablebase
