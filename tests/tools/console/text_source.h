#pragma once

#include <functional>
#include <string>

namespace yueqi::testing {

// Feeds a LineReader from memory, `chunk` bytes at a time.
inline std::function<std::string()> text_source(std::string text, std::size_t chunk = 4096) {
  return [all = std::move(text), chunk, at = std::size_t{0}]() mutable {
    std::string part = all.substr(at, chunk);
    at += part.size();
    return part;
  };
}

}  // namespace yueqi::testing
