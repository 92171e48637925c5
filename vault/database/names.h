// Telling a player from the team that Chinese records put before the name.
#pragma once

#include <string>
#include <string_view>

namespace yueqi::vault {

// The search_key() of the person alone: that of 胡荣华 for 上海胡榮華. Where it is in doubt what the team is, and for
// two who play together, it is the key of the whole, so that no two people get one key.
std::string person_key(std::string_view name);

}  // namespace yueqi::vault
