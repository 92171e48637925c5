// The network's inference.
#pragma once

#include <cstring>
#include <span>
#include <utility>
#include <vector>

#include "engine/xiangqi/nnue/assessment.h"
#include "engine/xiangqi/nnue/network.h"

namespace yueqi::xiangqi {

// Both perspectives' sums of the first layer, with the features that they are the sums of.
struct Accumulator {
  ThreatSlots threats;
  std::array<Square, 32> squares;  // by piece number less 16
  std::array<bool, 2> mirrored;    // by perspective
  int linear;                      // for Red
  std::int16_t* units;             // [perspective][unit]
};

// What the threat finder saw in a position.
struct Survey {
  ThreatSlots threats;
  AttackMaps attacks;
  std::array<Square, 32> squares;
};

// Keeps an accumulator for each ply, that of the position last scored there. A new one is made from the kept one that
// differs in the fewest features, mostly its parent's or a sibling's. So moves need no record, and none is ever stale.
class Accumulators {
 public:
  // One instruction set's code.
  struct Kernels {
    // Brings `target` to the position, from itself or from one of the others.
    Assessment (*score)(const Network&, const Position&, const ThreatSlots&, Accumulator& target,
                        const Accumulator& parent, const Accumulator& latest);
    void (*find_policy)(const Network&, const Position&, const Accumulator&, const AttackMaps&, std::span<const Move>,
                        int* policies);
  };

  // The network must outlive this.
  Accumulators(const Network& network, int longest_line, Instructions instructions);

  // The first part of assess(), which reads no weights. `ply` is from 0 to longest_line, and matters only for speed.
  void survey(int ply, const Position& position) {
    Survey& found = surveys_[ply];
    if (stands_as(found.squares, position)) return;
    find_threats_(position, found.attacks, found.threats);
    std::memcpy(found.squares.data(), position.squares().data(), sizeof found.squares);
  }

  Assessment assess(int ply, const Position& position) {
    survey(ply, position);
    Accumulator* target = &kept_[ply + 1];
    return kernels_.score(network_, position, surveys_[ply].threats, *target, target[-1],
                          *std::exchange(latest_, target));
  }

  // Null unless `position` is the one last surveyed at that ply.
  const AttackMaps* known_attacks(int ply, const Position& position) const {
    return stands_as(surveys_[ply].squares, position) ? &surveys_[ply].attacks : nullptr;
  }

  // `moves` are all of the position's quiet ones, and at least one.
  void find_policy(int ply, const Position& position, std::span<const Move> moves, int* policies) {
    survey(ply, position);
    if (!stands_as(kept_[ply + 1].squares, position)) assess(ply, position);
    kernels_.find_policy(network_, position, kept_[ply + 1], surveys_[ply].attacks, moves, policies);
  }

 private:
  static bool stands_as(const std::array<Square, 32>& squares, const Position& position) {
    return std::memcmp(squares.data(), position.squares().data(), sizeof squares) == 0;
  }

  const Network& network_;
  ThreatFinder find_threats_;
  Kernels kernels_;
  AlignedVector<std::int16_t> units_;
  std::vector<Accumulator> kept_;  // the first stays that of the empty board
  Accumulator* latest_;
  std::vector<Survey> surveys_;
};

}  // namespace yueqi::xiangqi
