#include "tools/collection/games_upkeep.h"

#include <algorithm>
#include <ostream>

#include "engine/base/files.h"
#include "engine/base/output_file.h"
#include "engine/base/standard_streams.h"
#include "engine/base/text.h"
#include "tools/console/json.h"
#include "tools/console/language.h"
#include "tools/console/printable.h"
#include "vault/database/aliases.h"

namespace yueqi::vault {
namespace {

Sentence stored_games(std::int64_t count) { return plural(count, "{} game", "{} games"); }

Aliases edited_aliases(const GamesUpkeep& upkeep, const Batch& batch) {
  if (upkeep.forgets_names && upkeep.names.empty()) fail("--remove needs a name");
  if (!upkeep.forgets_names && upkeep.names.size() < 2) return read_aliases(upkeep.file);
  const FileLock lock = lock_collection(upkeep.file, batch);
  return upkeep.forgets_names ? forget_names(upkeep.file, upkeep.names) : join_names(upkeep.file, upkeep.names);
}

}  // namespace

FileLock lock_collection(const std::string& file, const Batch& batch) {
  namespace fs = std::filesystem;
  check_output(file, {.force = true});
  constexpr auto writable = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
  std::error_code ignored;
  const fs::file_status status = fs::status(to_path(file), ignored);
  if (fs::exists(status) && (status.permissions() & writable) == fs::perms::none) {
    fail("cannot change {}: it is read-only", file);
  }
  return FileLock(to_path(file), [&] { batch.note(file, sentence("waiting for another writer")); });
}

void run_delete(const GamesUpkeep& upkeep, const Batch& batch, std::ostream& stream) {
  const FileLock lock = lock_collection(upkeep.file, batch);
  const std::set<std::int64_t> ids(upkeep.ids.begin(), upkeep.ids.end());
  const std::int64_t left = delete_games(upkeep.file, ids);
  if (upkeep.json) {
    stream << json_text({{"version", json_version}, {"deleted", ids}, {"games", left}}) << '\n';
    return;
  }
  stream << tr("deleted {}", stored_games(std::ssize(ids))) << '\n'
         << tr("{} holds {}", printable(upkeep.file), stored_games(left)) << '\n';
}

void run_alias(const GamesUpkeep& upkeep, const Batch& batch, std::ostream& stream) {
  const Aliases aliases = edited_aliases(upkeep, batch);
  for (std::vector<std::string> names : aliases.players()) {
    if (!upkeep.names.empty() && aliases.player_of(names[0]) != aliases.player_of(upkeep.names[0])) continue;
    if (upkeep.json) {
      stream << json_text({{"version", json_version}, {"names", names}}) << '\n';
      continue;
    }
    std::ranges::transform(names, names.begin(), printable);
    stream << join(names, "\t") << '\n';
  }
}

void report_verification(const GamesUpkeep& upkeep, const Verification& found, const Batch::Listener& listener,
                         std::ostream& stream) {
  if (upkeep.json) {
    std::vector<std::string> faults;
    for (const Sentence& fault : found.faults) faults.push_back(fault.english());
    stream << json_text({{"version", json_version}, {"ok", faults.empty()}, {"games", found.games}, {"faults", faults}})
           << '\n';
  } else if (found.faults.empty()) {
    stream << tr("{} is whole, and holds {}", printable(upkeep.file), stored_games(found.games)) << '\n';
  }
  if (found.faults.empty()) return;
  for (const Sentence& fault : std::span(found.faults).first(found.faults.size() - 1)) {
    listener.complain(with_controls_spelt(fault.in(listener.language)));
  }
  fail("{}", found.faults.back());
}

}  // namespace yueqi::vault
