// Threats, in the sense of the rules on perpetual chase.
#pragma once

#include <array>

#include "engine/xiangqi/board/position.h"

namespace yueqi::xiangqi {

// For each of one side's 16 pieces, the enemy pieces that it threatens.
using Threats = std::array<PieceSet, 16>;

// The threats of `side` against `victims`, whoever is to move. X threatens Y when all of these hold:
//  1. X is no king or pawn, and Y is no king nor a pawn on its own half.
//  2. X could take Y without exposing its own king.
//  3. Y outranks X, or no legal move would take back.
//  4. If they are of one kind, Y cannot legally take X first.
// A check that already stands on the board is disregarded, except that a king never takes onto an attacked square.
Threats threats_of(const Position& position, Side side, PieceSet victims);

}  // namespace yueqi::xiangqi
