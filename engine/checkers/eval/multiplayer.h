#pragma once

#include "engine/checkers/eval/classic.h"

namespace yueqi::checkers {

// The army's lead over two or more rivals: its worth less a blend of their best and their average.
int multiplayer_lead(const Classic& classic, const Position& position, const Rules& rules, Army army);
// The hundredths of a move that the army needs to finish, roughly.
int classic_distance(const Classic& classic, const Position& position, const Rules& rules, Army army);

}  // namespace yueqi::checkers
