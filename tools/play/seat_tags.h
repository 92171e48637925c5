// Who sits where, as the tags of a saved game.
#pragma once

#include <optional>
#include <string_view>

#include "tools/play/seats.h"
#include "vault/records/record.h"

namespace yueqi::play {

// Only a game that `yueqi play` saved has these. The people and the guests are as parse_people() takes them.
constexpr std::string_view people_tag = "YueqiPeople";
constexpr std::string_view guests_tag = "YueqiGuests";
std::optional<int> level_of(const vault::Record& game);

// A player as a file names it, such as "Person" or "Yueqi level 3".
Sentence player_title(std::string_view name);

// A seat without a name keeps any player that the record came with.
void tag_seating(vault::Record& game, const Referee& referee, const Seating& seating);
// Guests are away, and a seat that the tags give to nobody is the engine's, by default at `level`. Throws Error.
Seating saved_seating(const vault::Record& game, const Referee& referee, int level);
// Whether the tags say what format 2 cannot.
bool has_seat_details(const vault::Record& game);

}  // namespace yueqi::play
