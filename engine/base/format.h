#pragma once

#include <fmt/core.h>

#include <string>

namespace yueqi {

std::string format_arguments(fmt::string_view pattern, fmt::format_args arguments);

// fmt::format, with the formatting engine compiled once instead of in every file that calls it.
template <typename... Arguments>
std::string formatted(fmt::format_string<Arguments...> pattern, Arguments&&... arguments) {
  return format_arguments(pattern, fmt::make_format_args(arguments...));
}

}  // namespace yueqi
