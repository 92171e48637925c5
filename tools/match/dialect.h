// What the runner says to an engine and what it makes of the answers, in each protocol. Nothing here waits or throws.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/match/config.h"

namespace yueqi::match {

// What an engine tells of itself in the handshake.
struct Identity {
  std::string name;
  std::vector<std::string> options;
  // The engine's own spelling of an option. Case, spaces and underscores do not count, as UCCI names are one word.
  std::optional<std::string> find_option(std::string_view option) const;
  bool has_option(std::string_view option) const { return find_option(option).has_value(); }
};

// A move, with what the engine last said of its main line.
struct Reply {
  std::string move;  // ranks 0-9; empty if it gave none
  bool resigns = false;
  std::optional<int> score;
  std::optional<int> mate;  // in moves, in place of a score; not above 0 for the side that is mated
  int depth = 0;
};

// The clocks when a search starts. A side that plays without a clock has none.
struct Clocks {
  int seat = 0;
  std::optional<Clock> own;
  std::optional<Clock> other;  // seat 0's, or seat 1's when seat 0 is to move
};

std::string_view greeting(Protocol protocol);
// Takes in one line of the handshake. True if it is the last.
bool read_handshake_line(Protocol protocol, std::string_view line, Identity& identity);

// All that follows the handshake: the game, the rules that differ from the usual ones, and the user's options.
std::vector<std::string> setup_commands(const EngineConfig& engine, const Identity& identity, const Variant& variant,
                                        const RuleSettings& rules);
// What looks wrong in the engine's settings, in words that follow its name.
std::vector<std::string> doubts_about(const EngineConfig& engine, const Identity& identity, const Variant& variant,
                                      const RuleSettings& rules);
std::string_view new_game_command(Protocol protocol, const Identity& identity);
// `start_fen` is spelled out where the protocol has no sure word for it.
std::string position_command(Protocol protocol, const PositionText& position, std::string_view start_fen);
std::string go_command(const EngineConfig& engine, const Identity& identity, const Clocks& clocks);

// Takes in one line of a search. True if it is the last.
bool read_search_line(Protocol protocol, std::string_view line, Reply& reply);

}  // namespace yueqi::match
