#include "tools/console/progress.h"

#include <iostream>

namespace yueqi {

void ProgressLine::show(std::string_view text) {
  const auto now = std::chrono::steady_clock::now();
  if (!enabled_ || (shown_ && now - drawn_at_ < std::chrono::milliseconds(100))) return;
  std::cerr << '\r' << text << "\x1b[K" << std::flush;
  shown_ = true;
  drawn_at_ = now;
}

void ProgressLine::clear() {
  if (shown_) std::cerr << "\r\x1b[K" << std::flush;
  shown_ = false;
}

}  // namespace yueqi
