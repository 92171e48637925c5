// What stands out in a player's openings.
#pragma once

#include <functional>
#include <vector>

#include "vault/database/opening_tree.h"

namespace yueqi::vault {

// A line from the usual start.
struct Habit {
  std::vector<Move> line;
  Tally tally;
  // Of a move that was taken up or dropped: its games, and those in which the player could have chosen it.
  int recent = 0;
  int recent_chances = 0;
  int earlier = 0;
  int earlier_chances = 0;
};

// Each gives up to five, the most telling first, and none that continues another.
// Lines of two games or more that score below the player's mean. A shortfall counts by the root of its games.
std::vector<Habit> worst_lines(const OpeningTree& tree);
// The player's own moves whose share has lately grown, or shrunk, threefold and by a fifth of the games.
std::vector<Habit> taken_up(const OpeningTree& tree);
std::vector<Habit> dropped(const OpeningTree& tree);

// The games by the names of their openings, the most played first.
std::vector<std::pair<const Opening*, Tally>> named_openings(const OpeningTree& tree);

// Each line of the tree before those that continue it.
void visit_lines(
    const OpeningTree& tree,
    const std::function<void(std::span<const Move> line, const OpeningNode& node, const OpeningNode& parent)>& visit);

inline Side last_mover(std::span<const Move> line) { return line.size() % 2 == 1 ? Side::red : Side::black; }

}  // namespace yueqi::vault
