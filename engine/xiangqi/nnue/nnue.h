#pragma once

#include <optional>

#include "engine/xiangqi/nnue/accumulators.h"
#include "engine/xiangqi/nnue/flat_accumulators.h"

namespace yueqi::xiangqi {

// Scores the positions along one line of play by a network of either kind. A ply here counts moves, and no passes.
class Nnue {
 public:
  Nnue(std::shared_ptr<const Network> network, int longest_line, Instructions instructions = best_instructions())
      : network_(std::move(network)) {
    if (network_->shape.is_layered()) {
      layered_.emplace(*network_, longest_line, instructions);
    } else {
      flat_.emplace(*network_, longest_line, instructions);
    }
  }

  const std::shared_ptr<const Network>& network() const { return network_; }

  void reset(const Position& root) {
    if (flat_) flat_->reset(root);
  }
  // Call before making the move that leads to that ply.
  void note(int ply, const Position& position, Move move) {
    if (flat_) flat_->note(ply, position, move);
  }
  Assessment assess(int ply, const Position& position) {
    return flat_ ? Assessment{flat_->evaluate(ply, position)} : layered_->assess(ply, position);
  }
  // For the side to move.
  int evaluate(int ply, const Position& position) { return assess(ply, position).score; }
  // For these three, see Accumulators.
  std::span<const std::int16_t> units(int ply, Side side) const {
    return layered_ ? layered_->units(ply, side) : std::span<const std::int16_t>();
  }
  const AttackMaps* known_attacks(int ply, const Position& position) const {
    return layered_ ? layered_->known_attacks(ply, position) : nullptr;
  }
  void rate(int ply, const Position& position, std::span<const Move> moves, std::int16_t* ratings) {
    layered_->rate(ply, position, moves, ratings);
  }

 private:
  std::shared_ptr<const Network> network_;
  std::optional<Accumulators> layered_;
  std::optional<FlatAccumulators> flat_;
};

}  // namespace yueqi::xiangqi
