// Asks the search about vault moves, which the vault itself may not do.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>

#include "engine/xiangqi/board/position.h"
#include "protocol/api/player.h"

namespace yueqi {

class BlunderFilter {
 public:
  // A move is a blunder if it scores `margin` below the best at `nodes`, and again in a search 20 times as long.
  BlunderFilter(std::uint64_t nodes, int margin, const RuleSettings& rules = {});

  // Fastest when the moves of one position come in a row.
  bool is_blunder(const xiangqi::Position& position, xiangqi::Move move);

 private:
  bool falls_short(const std::string& move, std::uint64_t nodes);
  Line search(std::uint64_t nodes, std::vector<std::string> only_moves);

  std::unique_ptr<Player> player_;
  std::uint64_t nodes_;
  int margin_;
  RuleSettings rules_;
  std::string fen_;
  std::map<std::uint64_t, Line> best_by_nodes_;  // in that position
};

}  // namespace yueqi
