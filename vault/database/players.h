// Which of a collection's names are one player's.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "vault/database/aliases.h"

namespace yueqi::vault {

struct Spelling {
  std::string name;  // as one of the games has it
  std::string key;   // its search_key()
  std::int64_t games = 0;
};

// The spellings that have the name or one of its aliases in them, by Aliases::player_of(), the commonest first.
using Namesakes = std::map<std::string, std::vector<Spelling>>;
Namesakes namesakes_of(const Database& database, const Aliases& aliases, std::string_view name);

// The spellings of the player who has that whole name. Throws Error, which names those who have a part of it, if there
// is none.
std::vector<Spelling> find_player(const std::string& file, std::string_view name);

}  // namespace yueqi::vault
