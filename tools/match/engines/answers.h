// What the runner makes of an engine's answers, in each protocol. Nothing here waits or throws.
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
  std::string ponder{};  // the answer that it expects; may be empty
  std::string info{};    // the start of the line that gave the score
};

// Takes in one line of the handshake. True if it is the last.
bool read_handshake_line(Protocol protocol, std::string_view line, Identity& identity);
// Takes in one line of a search. True if it is the last.
bool read_search_line(Protocol protocol, std::string_view line, Reply& reply);

// The same move with its ranks counted from another number. Text that is no move stays, for the referee to refuse.
std::string with_first_rank(std::string_view text, int from, int to);

}  // namespace yueqi::match
