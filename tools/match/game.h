#pragma once

#include <span>

#include "tools/match/engines/engine_client.h"
#include "tools/match/game_record.h"

namespace yueqi::match {

// Plays one game from a valid opening, with one engine for each seat. An engine that lost by its own fault, or that
// still ponders, is unfit for another game. Throws Abandoned.
GameRecord play_game(const MatchConfig& config, const PositionText& opening, std::span<EngineClient* const> engines);

}  // namespace yueqi::match
