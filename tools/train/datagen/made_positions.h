// Positions that are made up, or thinned out, for self-play to start from. The game may be over in any of them.
#pragma once

#include "engine/base/random.h"
#include "engine/xiangqi/board/position.h"

namespace yueqi::training {

// One to three attackers against no more, with any guards.
xiangqi::Position random_ending(Random& random);

// As in composed endings: pawns at both palaces, few guards, and up to three major pieces a side.
xiangqi::Position sharp_ending(Random& random);

// Lifts pieces as fair exchanges would, until at most `majors` rooks, knights and cannons are left, and sometimes a few
// pawns or guards too.
xiangqi::Position thinned_out(const xiangqi::Position& position, int majors, Random& random);

}  // namespace yueqi::training
