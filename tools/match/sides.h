// A side is a team, or a seat that plays alone. The schedule and the results count sides.
#pragma once

#include <algorithm>
#include <vector>

#include "protocol/api/referee.h"

namespace yueqi::match {

// For each seat its side, numbered from 0 in playing order.
inline std::vector<int> sides_by_seat(const Referee& referee) {
  std::vector<int> sides(referee.seat_count());
  int count = 0;
  for (int seat = 0; seat < referee.seat_count(); ++seat) {
    sides[seat] = referee.team_of(seat) == seat ? count++ : sides[referee.team_of(seat)];
  }
  return sides;
}

inline int count_sides(const Referee& referee) { return std::ranges::max(sides_by_seat(referee)) + 1; }

}  // namespace yueqi::match
