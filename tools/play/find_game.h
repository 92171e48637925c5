#pragma once

#include "tools/play/game_session.h"

namespace yueqi::play {

// Looks among the saved games, then among files. Throws Error.
FoundGame find_game(const GameSession& session, std::string_view name_or_file, const RuleSettings& house_rules = {});
// The newest unfinished one, with a warning for each newer one that is unreadable. Throws Error.
FoundGame find_unfinished_game(const GameSession& session);

}  // namespace yueqi::play
