#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "engine/base/format.h"

namespace yueqi::xiangqi::tablebase {

// Where a command's words go. Each call is one line, without its end.
struct Reporter {
  using Sink = std::function<void(std::string_view)>;
  Sink output = [](std::string_view) {};
  Sink warning = [](std::string_view) {};
  Sink progress = [](std::string_view) {};  // replaces the one before
};

// "512 bytes", "3.2 MB".
inline std::string size_text(double bytes) {
  if (bytes < 1024) return formatted("{} bytes", bytes);
  for (const char* unit : {"KB", "MB", "GB"}) {
    bytes /= 1024;
    if (bytes < 1024) return formatted("{:.1f} {}", bytes, unit);
  }
  return formatted("{:.4g} TB", bytes / 1024);
}

}  // namespace yueqi::xiangqi::tablebase
