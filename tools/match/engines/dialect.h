// What the runner says to an engine, in each protocol. Nothing here waits or throws.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/match/config.h"
#include "tools/match/engines/answers.h"

namespace yueqi::match {

// The clocks when a search starts. A side that plays without a clock has none.
struct Clocks {
  int seat = 0;
  std::optional<Clock> own;
  std::optional<Clock> other;  // seat 0's, or seat 1's when seat 0 is to move
};

std::string option_command(Protocol protocol, const Identity& identity, const std::string& option,
                           const std::string& value);
std::string_view greeting(Protocol protocol);
// All that follows the handshake: the game, the rules that it has options for, and the user's options.
std::vector<std::string> setup_commands(const EngineConfig& engine, const Identity& identity, const Variant& variant,
                                        const RuleSettings& rules);
// What looks wrong in the engine's settings, in words that follow its name.
std::vector<std::string> doubts_about(const EngineConfig& engine, const Identity& identity, const Variant& variant,
                                      const RuleSettings& rules);
std::string_view new_game_command(Protocol protocol, const Identity& identity);
// `start_fen` is spelled out where the protocol has no sure word for it.
std::string position_command(Protocol protocol, const PositionText& position, std::string_view start_fen);
std::string go_command(const EngineConfig& engine, const Identity& identity, const Clocks& clocks,
                       bool ponders = false);

}  // namespace yueqi::match
