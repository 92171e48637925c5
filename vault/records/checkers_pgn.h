// PGN for Chinese checkers. Whether a move is legal depends on the rules in force, so moves pass as they are written.
#pragma once

#include <functional>
#include <string>

#include "vault/records/encoding.h"
#include "vault/records/main_line.h"

namespace yueqi::vault {

// Calls `visit` for each game, good or bad, until it returns false. Calls it for none unless the first is checkers.
// `has_more` says whether another game follows.
void read_checkers_games(const DecodedText& decoded, const std::function<bool(LineReading&, bool has_more)>& visit);

std::string write_checkers_game(const MainLine& line);

}  // namespace yueqi::vault
