#pragma once

#include <chrono>
#include <string_view>

#include "tools/console/console.h"

namespace yueqi {

// One line on standard error that rewrites itself, shown only on a terminal and wiped at the end.
class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { clear(); }

  // Redraws at most ten times a second.
  void show(std::string_view text);
  // Call before printing anything else.
  void clear();

 private:
  bool enabled_ = is_terminal(Stream::error);
  bool shown_ = false;
  std::chrono::steady_clock::time_point drawn_at_;
};

}  // namespace yueqi
