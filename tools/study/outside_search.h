// One search by another engine, asked for and reported as one of ours.
#pragma once

#include "protocol/api/player.h"
#include "tools/match/engines/engine_client.h"

namespace yueqi::study {

// Sets the option, if the engine has it and the user's words do not.
void offer_option(match::EngineClient& client, const std::string& name, const std::string& value);

// As Player::search(), in xiangqi. Limits among the engine's words take the place of those given. Throws EngineFault.
Report search_outside(match::EngineClient& client, const Referee& position, const Limits& limits,
                      const SearchControl& control, const Reporter& reporter);

}  // namespace yueqi::study
