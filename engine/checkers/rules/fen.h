// Positions and seatings as text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/checkers/rules/position.h"
#include "engine/checkers/rules/rules.h"

namespace yueqi::checkers {

struct Fen {
  Position position;
  int plies = 0;  // played before it, and counted towards the move limit
};

// The 17 rows joined by '/', each cell '.' or an army's number; the army to move; if wanted, the plies played; and in
// a game that plays on, the armies that have retired, as in "finished=5,1"; and likewise "resigned=3". Throws Error
// naming the fault.
Fen parse_fen(std::string_view text, const Rules& rules = {});
std::string to_fen(const Position& position);

// A count (1 to 6; nothing means 2) or a list of armies such as "2,4" or "5,". The result is in playing
// order. Throws Error.
std::vector<Army> parse_seats(std::string_view text);

// The star in ASCII, with the row on the left of each line and the names of its first and last cells on the right.
std::string diagram(const Position& position);

}  // namespace yueqi::checkers
