// The command word, and the arguments of `go` and `position`, which are read alike in every dialect.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "engine/search/limits.h"
#include "protocol/api/referee.h"

namespace yueqi {

using Words = std::span<const std::string_view>;

struct GoRequest {
  Limits limits;
  bool ponder = false;
  bool draw_offered = false;
  std::optional<int> perft;
  std::optional<int> top_moves;         // MultiPV for this search alone
  std::vector<std::string> complaints;  // about values that were unreadable; the search goes ahead all the same
};

// Skips unknown words before a command, as UCI asks: "joho isready" is "isready". With no command, the whole line.
std::string_view from_first_command(std::string_view line);

// Takes the keywords of UCI and UCCI in any order, and skips unknown ones. wtime and winc are the first seat's, btime
// and binc any other's. `clock_in_seconds` applies to UCCI's `time` and `increment`.
GoRequest parse_go(Words words, bool first_seat_to_move, bool clock_in_seconds);

// "startpos [moves ...]" or "fen FEN [moves ...]". Ignores junk after a xiangqi FEN's fields. Throws Error.
PositionText parse_position(Words words);

bool is_command(std::string_view word);

}  // namespace yueqi
