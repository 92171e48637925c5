// Each side's chance to win, in a game whose search gives one.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "protocol/api/referee.h"

namespace yueqi::terminal {

// An army, or a team of them.
struct Party {
  int seat = 0;      // its first
  std::string word;  // "4", or "1+4"
};
std::vector<Party> parties_of(const Referee& referee);

// From thousandths: "41%". Only a certain result is 0% or 100%.
std::string chance_text(int chance);
// "Chance to win: Army 1 41%, Army 3 30%, Army 5 29%", in the language of standard output. `chances` is by seat.
std::string chances_text(std::span<const Party> parties, std::span<const int> chances);

}  // namespace yueqi::terminal
