// The work behind `yueqi games import`.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "vault/records/batch.h"

namespace yueqi::vault {

struct GamesImport {
  std::vector<std::string> paths;
  std::string file;
  bool strict = false;                                // fail, and add nothing, if anything is skipped or warned about
  bool lists_copies = false;                          // report each record that is left out, merged or a likely copy
  std::function<void(std::uint64_t games)> progress;  // called now and then; may be empty
};

// Returns the report. Throws Error.
std::string import_games(const GamesImport& import, Batch& batch);

}  // namespace yueqi::vault
