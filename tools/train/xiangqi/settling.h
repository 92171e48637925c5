// Moves a label from a position of a game to the one that a search would score in its place.
//
// A search trusts a static score only where no capture seems better. That is often after a capture which the game's
// players saw through, or before a sacrifice which they found, and a game's quiet positions show neither.
#pragma once

#include <memory>
#include <vector>

#include "engine/xiangqi/nnue/nnue.h"
#include "tools/train/xiangqi/sample.h"

namespace yueqi::training {

class Settler {
 public:
  explicit Settler(const std::shared_ptr<const xiangqi::Network>& network);

  // Plays each sample on by the captures and answers to checks that the network prefers, and keeps its label for the
  // same side. Of neighbours that come to the same position only the last stays, and none that comes to a mate.
  void settle(std::vector<Sample>& samples);

 private:
  int search(const xiangqi::Position& position, int alpha, int beta, int ply, xiangqi::Position& end);

  xiangqi::Nnue nnue_;
};

}  // namespace yueqi::training
