// Seats as people name them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "protocol/api/referee.h"

namespace yueqi::play {

// Which seats people take, from "red", "black", "both", "all", "none" or armies such as "1,4". Throws Error.
std::vector<bool> parse_people(std::string_view text, const Referee& referee);
std::string people_text(const std::vector<bool>& people, const Referee& referee);

// The seat of "red", "black" or an army's number. Throws Error.
int parse_seat(std::string_view word, const Referee& referee);

}  // namespace yueqi::play
