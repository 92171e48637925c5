// The network's inputs that depend on several pieces: threats, checks in hand, safe moves, what stands on the lines of
// rooks, cannons and kings, and the material. Inference and training share them. None changes with mirroring.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/simd/instructions.h"
#include "engine/xiangqi/board/position.h"

namespace yueqi::xiangqi {

constexpr int relation_count = 4143;
// Relations reach only this many of each view's hidden units, since they are summed anew for every score.
constexpr int relation_width = 16;

// Each relation belongs to a side, and has one row of weights for that side's view and then one for the other's.
struct Relations {
  // The rows for the view of the side to move; for the other view, flip the lowest bit.
  std::span<const std::uint16_t> rows() const { return std::span(list).first(size); }

  // For each side: 15 threatened pieces, 6 major pieces' moves, 3 kinds of check, 22 lines and 2 of material.
  std::array<std::uint16_t, 2 * 48> list;
  int size;
};

void list_relations(const Position& position, Relations& found);

// By view.
using RelationSums = std::array<std::array<std::int16_t, relation_width>, 2>;
// Adds up the rows of the relations that hold. `weights` starts on a cache line.
using RelationSummer = void (*)(const Position& position, const std::int16_t* weights, RelationSums& sums);
RelationSummer relation_summer(Instructions instructions);

}  // namespace yueqi::xiangqi
