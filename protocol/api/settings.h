#pragma once

#include <cstdint>
#include <string>

#include "engine/base/random.h"
#include "engine/base/repetition_rule.h"
#include "engine/base/teams.h"

namespace yueqi {

// Which rules are in force. Each game reads its own fields.
struct RuleSettings {
  enum class Corners : std::uint8_t { open, pass, closed };

  RepetitionRule repetition = RepetitionRule::asian;  // xiangqi
  int quiet_round_limit = 50;                         // xiangqi: rounds without a capture; 0 is no limit
  int no_capture_ply_limit = 0;                       // xiangqi: unless 0, it takes the place of the rounds
  bool has_no_capture_limit = true;                   // xiangqi: false sets both aside

  Corners corners = Corners::open;  // checkers: whether a man may stop in, or pass through, the side corners
  bool goal_lock = false;           // checkers: a man never leaves its goal
  bool long_hops = false;           // checkers
  int move_limit = 150;             // checkers: moves per army
  bool ccerl = false;               // checkers: CCERL's rules, in place of all its others
  Teams teams{};                    // checkers: partnerships
  bool places = false;              // checkers: play on until one side is left

  bool operator==(const RuleSettings&) const = default;
};

// Everything that a user can set in a Player.
struct Settings {
  static constexpr int full_strength = 20;

  int hash_megabytes = 16;
  int threads = 1;
  int skill_level = full_strength;
  std::uint64_t seed = 0;  // for vault choices and levels; 0 gives other choices in each run

  bool use_network = true;
  std::string network_file;  // empty: the embedded network

  bool use_vault = true;
  std::string vault_file;  // empty: the embedded vault
  int vault_variety = 30;  // 0 plays only the best vault move, 100 any sound one as often as masters did

  std::string tablebase_path;  // a folder of endgame tables; empty: none

  RuleSettings rules;

  std::uint64_t seed_in_use() const { return seed != 0 ? seed : fresh_seed(); }
  bool operator==(const Settings&) const = default;
};

}  // namespace yueqi
