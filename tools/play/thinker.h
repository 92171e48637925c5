#pragma once

#include <cstdint>
#include <memory>

#include "tools/console/search_options.h"
#include "tools/play/move_history.h"

namespace yueqi::play {

// The engine, for all the seats that it plays.
class Thinker {
 public:
  // Names the endgame tables that are left out.
  Thinker(const terminal::SearchOptions& search, std::uint64_t seed);

  void begin_game() { player_.reset(); }
  // For a game that is not over. Once `control` is stopped, the best so far.
  Line think(const MoveHistory& game, int level, SearchControl& control);
  // The same until an interrupt.
  Line think(const MoveHistory& game, int level);

 private:
  terminal::SearchOptions search_;
  std::uint64_t seed_;
  std::unique_ptr<Player> player_;
  terminal::TableWarnings table_warnings_;
};

}  // namespace yueqi::play
