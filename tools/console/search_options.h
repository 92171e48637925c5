// How hard a command thinks, and thinking that Ctrl-C cuts short.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <thread>

#include "protocol/games/variant.h"

namespace yueqi::terminal {

using PlayerMaker = std::function<std::unique_ptr<Player>(const Variant&, const Settings&)>;

struct SearchOptions {
  std::optional<int> depth;
  std::optional<int> milliseconds;
  std::optional<std::uint64_t> nodes;
  int megabytes = Settings{}.hash_megabytes;
  int threads = 1;
  std::string tablebases;   // a folder; empty: none
  std::optional<int> jobs;  // searches at once, where there are many to do
  PlayerMaker make_player = yueqi::make_player;

  // `jobs`, or else as many as there are cores for, while their hash tables stay within 4 GB.
  int workers() const;
  // `usual` is the time to take if no limit was given.
  Limits limits(Milliseconds usual) const;
  // At full strength and without the vault.
  Settings settings(const RuleSettings& rules) const;
};

// Names on standard error, once each, the files that are left out of the endgame tables, and a folder without any.
class TableWarnings {
 public:
  void report(const std::optional<TablebaseStatus>& status);

 private:
  std::set<std::string> said_;
};

// While it lives, stops `control` as soon as the process is interrupted.
class InterruptWatch {
 public:
  explicit InterruptWatch(SearchControl& control);
  InterruptWatch(const InterruptWatch&) = delete;
  InterruptWatch& operator=(const InterruptWatch&) = delete;
  ~InterruptWatch();

 private:
  std::mutex mutex_;
  std::condition_variable ending_;
  bool ended_ = false;
  std::thread thread_;
};

// Searches, and on an interrupt returns the best so far.
Report think(Player& player, const Referee& position, const Limits& limits, const Reporter& reporter = {});

}  // namespace yueqi::terminal
