#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "engine/base/game_setup.h"
#include "engine/base/random.h"

namespace yueqi {

// Everything that a user can set in a Player.
struct Settings {
  static constexpr int full_strength = 20;

  // Each 100 is worth about 100 Elo in games. The highest level's is full strength too.
  static constexpr int elo_of_level(int level) { return 800 + 100 * level + 5 * level * level; }

  int hash_megabytes = 16;
  int threads = 1;
  int skill_level = full_strength;
  std::optional<int> elo{};  // for xiangqi, a strength between the levels in place of that one
  std::uint64_t seed = 0;    // for vault choices and levels; 0 gives other choices in each run

  bool is_impartial = false;  // for analysis: expects good play of everyone, however they have played so far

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
