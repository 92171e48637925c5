// Proves that the side to move can force mate, or that it cannot.
//
// A mate leaves the defender without a legal move, so stalemate counts. The attacker gains nothing by repeating, and
// the defender may not bring a position back by checking on every move while it has any other move.
// Under SkyRule neither side may pass the cap on checks in a row; its caps on chases are disregarded.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "engine/search/search_control.h"
#include "engine/xiangqi/rules/outcome.h"

namespace yueqi::xiangqi {

// No longer mate is looked for, in the attacker's moves.
constexpr int longest_mate = 100;

struct MateProblem {
  Rules rules;
  std::vector<Move> root_moves;  // if not empty, the only first moves
  std::optional<int> max_moves;  // only a mate in at most this many moves counts
  bool checks_only = false;      // every move of the attacker must check
  bool shorten = true;           // after the first mate, look for shorter ones
  int megabytes = 16;
  std::optional<std::uint64_t> max_nodes;
  std::optional<Milliseconds> max_time;  // against SearchControl::time_spent()
};

struct MateSolution {
  enum class Status : std::uint8_t { unknown, mate, no_mate };

  // no_mate is proven, within the problem's root_moves, max_moves and checks_only.
  Status status = Status::unknown;
  // Ends in the mate, and no defence lasts longer.
  std::vector<Move> line;
  bool shortest = false;
  std::uint64_t nodes = 0;

  int moves() const { return static_cast<int>(line.size() + 1) / 2; }
};

// Calls `on_mate` for each mate that is shorter than the last. Throws Error if the memory is not to be had.
MateSolution solve_mate(const Game& game, const MateProblem& problem, const SearchControl& control,
                        const std::function<void(const MateSolution&)>& on_mate = {});

}  // namespace yueqi::xiangqi
