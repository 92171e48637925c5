// Meeting the other players, and passing messages and typed lines until this end leaves. These throw Error.
#pragma once

#include "tools/play/play.h"

namespace yueqi::play {

void host_game(const PlayOptions& options, const FoundGame& found, GameSession& session, Keyboard keyboard);
void join_game(const PlayOptions& options, GameSession& session, Keyboard keyboard);

}  // namespace yueqi::play
