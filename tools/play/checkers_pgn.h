// PGN for checkers, which the xiangqi record code knows nothing of. `yueqi match` writes the same form.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "protocol/games/variant.h"
#include "vault/records/record.h"

namespace yueqi::play {

struct CheckersPgn {
  Variant variant;
  PositionText game;
  vault::Record header;  // only its tags and result
};

std::string write_checkers_pgn(const CheckersPgn& pgn);

// The first game of UTF-8 text, or nothing if its tags do not say checkers. Throws Error for a bad tag or move.
std::optional<CheckersPgn> read_checkers_pgn(std::string_view text);

}  // namespace yueqi::play
