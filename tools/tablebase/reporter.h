#pragma once

#include <functional>

#include "engine/base/sentence.h"

namespace yueqi::xiangqi::tablebase {

// Where a command's words go. Each call is one line, without its end.
struct Reporter {
  using Sink = std::function<void(const Sentence&)>;
  Sink output = [](const Sentence&) {};
  Sink warning = [](const Sentence&) {};
  Sink progress = [](const Sentence&) {};  // replaces the one before
};

// "512 bytes", "3.2 MB".
inline Sentence size_text(double bytes) {
  if (bytes < 1024) return sentence("{} bytes", bytes);
  for (const char* unit : {"KB", "MB", "GB"}) {
    bytes /= 1024;
    if (bytes < 1024) return untranslated(formatted("{:.1f} {}", bytes, unit));
  }
  return untranslated(formatted("{:.4g} TB", bytes / 1024));
}

inline Sentence table_count(std::size_t count) { return plural(count, "{} table", "{} tables"); }

}  // namespace yueqi::xiangqi::tablebase
