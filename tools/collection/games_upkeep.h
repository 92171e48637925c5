// The work behind `yueqi games delete`, `alias` and `verify`. Each reports on `stream` and throws Error.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <string>
#include <vector>

#include "engine/base/file_lock.h"
#include "vault/database/upkeep.h"
#include "vault/records/batch.h"

namespace yueqi::vault {

struct GamesUpkeep {
  std::string file;
  std::vector<std::int64_t> ids;
  std::vector<std::string> names;
  bool forgets_names = false;
  bool json = false;
};

// Waits for any other writer. Throws Error if the file cannot be written.
FileLock lock_collection(const std::string& file, const Batch& batch);

void run_delete(const GamesUpkeep& upkeep, const Batch& batch, std::ostream& stream);
// Without names it lists all players who have aliases, and with one name that player.
void run_alias(const GamesUpkeep& upkeep, const Batch& batch, std::ostream& stream);
// Each fault but the last, which is thrown, goes to the listener.
void report_verification(const GamesUpkeep& upkeep, const Verification& found, const Batch::Listener& listener,
                         std::ostream& stream);

}  // namespace yueqi::vault
