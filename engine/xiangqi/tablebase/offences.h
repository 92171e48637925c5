#pragma once

#include "engine/xiangqi/board/attacks.h"
#include "engine/xiangqi/rules/chase.h"

namespace yueqi::xiangqi::tablebase {

// Those of `victims` that a legal quiet move chases under the Asian rules.
inline PieceSet chased_by(Position position, Move move, PieceSet victims = ~PieceSet{0}) {
  const Side mover = position.side_to_move();
  const Threats before = threats_of(position, mover, victims);
  position.make(move);
  const Threats after = threats_of(position, mover, victims);
  PieceSet chased = 0;
  for (std::size_t attacker = 0; attacker < after.size(); ++attacker) chased |= after[attacker] & ~before[attacker];
  return chased;
}

inline bool checks_or_chases(const Position& position, Move move) {
  return gives_check(position, move) || chased_by(position, move) != 0;
}

}  // namespace yueqi::xiangqi::tablebase
