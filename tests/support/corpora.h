#pragma once

#include <sstream>
#include <string>
#include <vector>

#include "engine/base/files.h"
#include "tests/support/places.h"
#include "tools/train/nnue/corpus.h"

namespace yueqi::testing {

inline std::string stored_games() { return path_text(fixture("formats/selfplay-1.yqsp")); }

inline std::vector<training::PlayedGame> games_in(const std::filesystem::path& shard) {
  std::vector<training::PlayedGame> games;
  for (training::ShardReader reader(shard); const auto game = reader.next();) games.push_back(*game);
  return games;
}

inline training::Dataset small_dataset(const training::Labelling& labelling = {}) {
  std::ostringstream log;
  return training::load_dataset({stored_games()}, labelling, log);
}

}  // namespace yueqi::testing
