#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "engine/checkers/search/random_advance.h"
#include "engine/checkers/search/searcher.h"
#include "tools/train/checkers/careless.h"
#include "tools/train/checkers/commands.h"

namespace yueqi::checkers::training {

// A way to play, and how long to think.
struct Contestant {
  Style style;
  Limits limits;
  std::optional<Careless> careless;  // in a duel, plays in place of the search

  // Plays one move in a game that is not over.
  Line think(Searcher& searcher, const Game& game) const;
};

// Reads a list such as "nodes=2000,network=none". Throws Error.
Contestant parse_contestant(std::string_view text);

Move first_move_of(const Line& line, const Game& game);

}  // namespace yueqi::checkers::training
