#pragma once

#include <string>
#include <string_view>

#include "engine/base/error.h"

namespace yueqi::testing {

// The message of the Error that `action` throws, or "no error".
template <typename Action>
std::string error_of(const Action& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

}  // namespace yueqi::testing
