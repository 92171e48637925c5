// Telling copies of one game from other games.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "vault/database/search.h"
#include "vault/database/stored_game.h"

namespace yueqi::vault {

// Whether nothing is lost if only `fuller` is kept. The two have the same start, moves, players, date and result, and
// `fuller` has every tag of `other`, and its notes and variations if it has any.
bool has_all_of(const StoredGame& fuller, const StoredGame& other);

// Whether two games with the same moves may well be one. Copies often cut, misspell or transliterate names, so from
// this length the moves suffice. Shorter games must agree in two of Red, Black and the date.
constexpr int long_game_plies = 40;
bool are_likely_copies(const Heading& a, const Heading& b, int plies);

// Calls `visit` for each group of likely copies. Its first game is the longest; each other has the same moves, or stops
// short of them. The file is held meanwhile. Throws Error.
void visit_likely_copies(const std::string& file, const std::function<void(std::span<const FoundGame>)>& visit);

}  // namespace yueqi::vault
