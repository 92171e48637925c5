// The engine's data in English, for the session and the tools.
#pragma once

#include <optional>
#include <string>

#include "protocol/api/player.h"

namespace yueqi {

// "Red is to move and is in check", "Army 1 has filled its goal".
std::string reason_text(const Verdict& verdict);

// A verdict with its reason in words, or an ending that no rule gave, such as a resignation.
struct Standing {
  bool over = false;
  std::optional<int> winner;
  std::string result = "*";
  std::string reason;
};
Standing standing_of(const Referee& referee);

// "games 9 wins 4 draws 3 losses 2".
std::string counts_text(const BookMove& known);
// The same after "vault h2e2", as the `vault` command prints it.
std::string vault_line(const BookMove& known);

}  // namespace yueqi
