// Which game is played, by which rules and from where, for code that serves both games.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/base/repetition_rule.h"
#include "engine/base/teams.h"

namespace yueqi {

// A game and its seating.
struct Variant {
  std::string game = "xiangqi";
  std::string armies;  // checkers: a count or a list as `variant` takes it; empty for the default

  bool is_xiangqi() const { return game == "xiangqi"; }
  // The words after `variant` that select it.
  std::string text() const { return armies.empty() ? game : game + " " + armies; }
  bool operator==(const Variant&) const = default;
};

// A position and the moves played from it.
struct PositionText {
  std::string fen;  // empty: the variant's start position
  std::vector<std::string> moves;
};

// Which rules are in force. Each game reads its own fields.
struct RuleSettings {
  enum class Corners : std::uint8_t { open, pass, closed };

  RepetitionRule repetition = RepetitionRule::asian;  // xiangqi
  // Xiangqi: the plies without a capture that draw, where 0 is no limit. Unless set, the rule set's own.
  std::optional<int> no_capture_ply_limit{};

  Corners corners = Corners::open;  // checkers: whether a man may stop in, or pass through, the side corners
  bool goal_lock = false;           // checkers: a man never leaves its goal
  bool long_hops = false;           // checkers
  int move_limit = 150;             // checkers: moves per army
  bool ccerl = false;               // checkers: CCERL's rules, in place of all its others
  Teams teams{};                    // checkers: partnerships
  bool partners_fill = false;       // checkers: a partner's men that are still at home help to fill a goal
  bool places = false;              // checkers: play on until one side is left

  bool operator==(const RuleSettings&) const = default;
};

}  // namespace yueqi
