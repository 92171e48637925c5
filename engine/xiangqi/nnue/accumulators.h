// Inference for layered networks.
#pragma once

#include <utility>
#include <vector>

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

// Keeps an accumulator for each ply, that of the position last scored there. A new one is made from the kept one that
// differs in the fewest features, mostly its parent's or a sibling's. So moves need no record, and none is ever stale.
class Accumulators {
 public:
  // The network must outlive this.
  Accumulators(const Network& network, int longest_line, Instructions instructions);

  // For the side to move. `ply` is from 0 to longest_line, and matters only for speed.
  int evaluate(int ply, const Position& position) {
    ThreatSlots threats;
    find_threats_(position, threats);
    Accumulator* target = &kept_[ply + 1];
    return score_(network_, position, threats, *target, target[-1], *std::exchange(latest_, target));
  }

 private:
  // Brings `target` to the position, from itself or from one of the others.
  using Scorer = int (*)(const Network&, const Position&, const ThreatSlots&, Accumulator& target,
                         const Accumulator& parent, const Accumulator& latest);

  const Network& network_;
  ThreatFinder find_threats_;
  Scorer score_;
  AlignedVector<std::int16_t> units_;
  std::vector<Accumulator> kept_;  // the first stays that of the empty board
  Accumulator* latest_;
};

}  // namespace yueqi::xiangqi
