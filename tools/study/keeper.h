// The work behind `yueqi analyse --keep`.
#pragma once

#include <memory>
#include <mutex>

#include "protocol/api/player.h"
#include "tools/study/notebook.h"
#include "vault/book/vault.h"

namespace yueqi::study {

// It holds the file's lock while it lives. Safe to use from many threads. Every member throws Error.
class Keeper {
 public:
  Keeper(const std::string& file, RepetitionRule rule);

  // A player that shows the file's moves, and keeps what `searcher` finds in the name of `engine`. It must not outlive
  // this object. A result that holds only after those very moves is left out, with a warning on standard error.
  std::unique_ptr<Player> wrap(std::unique_ptr<Player> searcher, const Settings& settings, const std::string& engine);
  // Saves what has not been saved yet.
  void finish();

 private:
  class KeepingPlayer;

  std::vector<BookMove> known_moves(const Referee& position);
  void keep(const Referee& position, const Limits& limits, const Report& report, std::string_view engine);
  void save();

  std::mutex mutex_;
  Notebook notebook_;
  std::string saved_;  // the file's bytes
  bool is_unsaved_ = false;
};

}  // namespace yueqi::study
