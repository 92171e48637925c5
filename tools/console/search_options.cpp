#include "tools/console/search_options.h"

#include <algorithm>
#include <iostream>

#ifdef __linux__
#include <sched.h>
#endif

#include "engine/base/standard_streams.h"
#include "tools/console/console.h"
#include "tools/console/language.h"

namespace yueqi::terminal {
namespace {

// Searches that shared a core would each get less of their time.
int usable_cores() {
#ifdef __linux__
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return static_cast<int>(std::thread::hardware_concurrency());
}

}  // namespace

int SearchOptions::workers() const {
  constexpr int most_megabytes = 4096;
  return jobs.value_or(std::max(std::min(usable_cores() / threads, most_megabytes / megabytes), 1));
}

Limits SearchOptions::limits(Milliseconds usual) const {
  Limits limits{.depth = depth, .nodes = nodes};
  if (milliseconds) limits.move_time = Milliseconds(*milliseconds);
  if (!limits.is_bounded()) limits.move_time = usual;
  return limits;
}

Settings SearchOptions::settings(const RuleSettings& rules) const {
  return {.hash_megabytes = megabytes,
          .threads = threads,
          .use_vault = false,
          .tablebase_path = tablebases,
          .rules = rules};
}

void TableWarnings::report(const std::optional<TablebaseStatus>& status) {
  const auto warn = [&](const std::string& text) {
    if (said_.insert(text).second) std::cerr << with_controls_spelt(tr_error("warning: {}", text)) + '\n';
  };
  if (!status) return;
  for (const Sentence& file : status->left_out) warn(tr_error("left out {}", file));
  if (status->tables == 0) warn(tr_error("the --tablebases folder holds no endgame table"));
}

// A signal handler may not wake a thread, so this one looks now and then.
InterruptWatch::InterruptWatch(SearchControl& control)
    : thread_([this, &control] {
        std::unique_lock lock(mutex_);
        while (!ended_ && !interrupted()) ending_.wait_for(lock, Milliseconds(25));
        if (!ended_) control.stop();
      }) {}

InterruptWatch::~InterruptWatch() {
  {
    const std::lock_guard lock(mutex_);
    ended_ = true;
  }
  ending_.notify_one();
  thread_.join();
}

Report think(Player& player, const Referee& position, const Limits& limits, const Reporter& reporter) {
  SearchControl control;
  const InterruptWatch watch(control);
  return player.search(position, limits, control, reporter);
}

}  // namespace yueqi::terminal
