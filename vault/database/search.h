// Finding games in a collection.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "vault/book/openings.h"
#include "vault/database/heading.h"
#include "vault/database/material.h"

namespace yueqi::vault {

// A game must meet every condition that is given. A player's whole name stands for that player, under any team or
// alias; any other text is a part of the tag or of an alias, compared by search_key().
struct GameQuery {
  enum class Fortune : std::uint8_t { any, won, lost };

  std::optional<Position> position;  // or its mirror image, anywhere on the main line
  std::vector<std::string> players;  // one, with either colour, or two who meet
  Fortune fortune = Fortune::any;    // of the first of them
  std::optional<std::string> red;
  std::optional<std::string> black;
  std::optional<std::string> event;    // or title
  std::optional<std::string> opening;  // in any language, or ECCO codes
  std::optional<Material> material;
  std::optional<Result> result;
  GameDate since;  // a game dated only by month or year must lie within the range whole
  GameDate until;
  std::vector<std::int64_t> ids;
};

struct FoundGame {
  struct Occurrence {
    int ply;  // the number of moves before it
    bool is_mirrored = false;
  };

  std::int64_t id = 0;
  Record record;
  GameDate date;
  const Opening* opening = nullptr;
  std::optional<Occurrence> occurrence;  // the first, of the position or else the material asked for
};

// Calls `visit` for each game, the newest first, until it returns false. The file is not held meanwhile, so a slow
// reader delays no import. Throws Error.
void search_games(const std::string& file, const GameQuery& query, const std::function<bool(const FoundGame&)>& visit);
// How many it would visit. Throws Error.
std::int64_t count_games(const std::string& file, const GameQuery& query);

}  // namespace yueqi::vault
