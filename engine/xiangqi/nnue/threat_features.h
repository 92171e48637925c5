// The NNUE's inputs that depend on several pieces: threats, checks in hand, safe moves, what stands on the lines of
// rooks, cannons and kings, the kings' safety and the material. Inference and training share them. None changes with
// mirroring.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "engine/simd/instructions.h"
#include "engine/xiangqi/board/attack_map.h"

namespace yueqi::xiangqi {

constexpr int threat_count = 6736;

// Each feature belongs to a side, and has a row of weights for that side's perspective and then one for the other's.
// A slot holds the row for Red's perspective; for Black's, flip the lowest bit. A slot always answers the same
// question, such as "what attacks Black's first rook", so two positions differ in few of them.
struct alignas(64) ThreatSlots {
  static constexpr int per_side = 64;
  static constexpr int count = 2 * per_side;
  static constexpr std::uint16_t empty = 2 * threat_count;

  std::array<std::uint16_t, count> rows;
};

// Also leaves both sides' attacks in `maps`.
using ThreatFinder = void (*)(const Position& position, AttackMaps& maps, ThreatSlots& slots);
ThreatFinder threat_finder(Instructions instructions);

// Networks of format 2 know only the first of the features.
constexpr int flat_threat_count = 4143;
// The row that such a network has for a slot's, if any.
std::optional<int> flat_threat_row(int row);

}  // namespace yueqi::xiangqi
