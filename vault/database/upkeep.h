// Deleting games, and checking a whole collection.
#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <string>

#include "engine/base/sentence.h"

namespace yueqi::vault {

// Deletes all of them or, if one is missing, none. Their numbers are not used again. Returns how many games are left.
// Throws Error.
std::int64_t delete_games(const std::string& file, const std::set<std::int64_t>& ids);

struct Verification {
  static constexpr std::size_t most_faults = 100;

  std::int64_t games = 0;  // that are whole
  Sentences faults;        // each names the file
};

// Reads every page and replays every game. `progress` is called now and then, and may be empty.
Verification verify_collection(const std::string& file, const std::function<void(std::int64_t games)>& progress = {});

}  // namespace yueqi::vault
