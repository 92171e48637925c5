#pragma once

#include <atomic>
#include <chrono>
#include <functional>

#include "engine/search/limits.h"

namespace yueqi {

// The link between one running search and whoever started it. Every function is safe to call from any thread.
class SearchControl {
 public:
  using Duration = std::chrono::steady_clock::duration;

  explicit SearchControl(bool pondering = false) : pondering_(pondering) {}

  void stop() { stopped_.store(true, std::memory_order_relaxed); }
  bool stopped() const { return stopped_.load(std::memory_order_relaxed); }
  const std::atomic<bool>& stop_flag() const { return stopped_; }

  // The opponent played the expected move: the clock starts now.
  void ponder_hit() {
    if (!pondering_) return;
    pondered_ = since_start();
    pondering_ = false;
  }
  bool pondering() const { return pondering_; }

  // Set it before the search starts. After some seconds, the searching thread calls it with each root move in turn.
  std::function<void(int depth, const std::string& move, int number)> on_root_move;

  Milliseconds elapsed() const { return std::chrono::duration_cast<Milliseconds>(since_start()); }
  // The time that counts against the limits: none while pondering.
  Duration time_spent() const { return pondering_ ? Duration::zero() : since_start() - pondered_.load(); }

 private:
  Duration since_start() const { return std::chrono::steady_clock::now() - start_; }

  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::atomic<Duration> pondered_{Duration::zero()};
  std::atomic<bool> pondering_;
  std::atomic<bool> stopped_{false};
};

}  // namespace yueqi
