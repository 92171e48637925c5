// Inference for layered networks.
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
  AttackMaps attacks;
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
    void (*rate)(const Network&, const Position&, const Accumulator&, std::span<const Move>, std::int16_t* ratings);
  };

  // The network must outlive this.
  Accumulators(const Network& network, int longest_line, Instructions instructions);

  // `ply` is from 0 to longest_line, and matters only for speed.
  Assessment assess(int ply, const Position& position) {
    ThreatSlots threats;
    Accumulator* target = &kept_[ply + 1];
    find_threats_(position, target->attacks, threats);
    return kernels_.score(network_, position, threats, *target, target[-1], *std::exchange(latest_, target));
  }

  // Null unless `position` is the one last scored at that ply.
  const AttackMaps* known_attacks(int ply, const Position& position) const {
    const Accumulator& kept = kept_[ply + 1];
    const bool is_known = std::memcmp(kept.squares.data(), position.squares().data(), sizeof kept.squares) == 0;
    return is_known ? &kept.attacks : nullptr;
  }

  // That side's sums for the position last scored at that ply.
  std::span<const std::int16_t> units(int ply, Side side) const {
    const std::size_t width = network_.shape.width;
    return {kept_[ply + 1].units + index(side) * width, width};
  }

  // For a network that guides the search. `moves` are all of the position's quiet ones, and at least one.
  void rate(int ply, const Position& position, std::span<const Move> moves, std::int16_t* ratings) {
    if (known_attacks(ply, position) == nullptr) assess(ply, position);
    kernels_.rate(network_, position, kept_[ply + 1], moves, ratings);
  }

 private:
  const Network& network_;
  ThreatFinder find_threats_;
  Kernels kernels_;
  AlignedVector<std::int16_t> units_;
  std::vector<Accumulator> kept_;  // the first stays that of the empty board
  Accumulator* latest_;
};

}  // namespace yueqi::xiangqi
