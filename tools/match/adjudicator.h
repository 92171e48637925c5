#pragma once

#include <optional>

#include "tools/match/game_record.h"

namespace yueqi::match {

// The result that the user's adjudication rules give after the game's last move, if any.
std::optional<GameResult> adjudicate(const Adjudication& rules, const GameRecord& game);

}  // namespace yueqi::match
