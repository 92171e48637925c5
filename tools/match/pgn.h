#pragma once

#include <string>
#include <string_view>

#include "tools/match/game_record.h"
#include "tools/match/schedule.h"

namespace yueqi::match {

// The lines that every game of one match begins with. `event` tells that match from others.
std::string pgn_start(const Variant& variant, std::string_view event);

// One game, with a blank line after it.
std::string to_pgn(const MatchConfig& config, std::string_view event, const Fixture& fixture, const GameRecord& game);

}  // namespace yueqi::match
