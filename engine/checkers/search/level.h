// Weaker play. A low level looks less far ahead, misjudges moves and overlooks long chains, as people do.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/checkers/search/task.h"

namespace yueqi::checkers {

class Level {
 public:
  static constexpr int strongest = 20;

  explicit Level(int level) : level_(std::clamp(level, 0, strongest)) {}

  Limits restrict(Limits limits) const;
  // Drops the moves that this level would not think of, though never all, and misjudges the rest.
  void cloud(std::vector<Candidate>& candidates, const Game& game, std::uint64_t seed) const;
  // Whether the mover should follow the race solver instead of searching the game tree.
  bool races(const Position& position, const Parameters& parameters) const;

 private:
  int level_;
};

}  // namespace yueqi::checkers
