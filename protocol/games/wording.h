// The engine's data in words, for the session and the tools.
#pragma once

#include <optional>
#include <string>

#include "engine/base/sentence.h"
#include "protocol/api/player.h"

namespace yueqi {

// "Red is to move and is in check", "Army 1 has filled its goal".
Sentence ruling_of(const Verdict& verdict);

// What Referee::seat_name() gives, in any language.
Sentence seat_title(std::string_view seat_name);

// A verdict with its reason in words, or an ending that no rule gave, such as a resignation.
struct Standing {
  bool over = false;
  std::optional<int> winner;
  std::string result = "*";
  Sentence ruling;
};
Standing standing_of(const Referee& referee);

// "games 9 wins 4 draws 3 losses 2", and with a score " eval 25 nodes 100000".
std::string counts_text(const BookMove& known);
// The same after "vault h2e2", as the `vault` command prints it.
std::string vault_line(const BookMove& known);

}  // namespace yueqi
