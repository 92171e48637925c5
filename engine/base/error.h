#pragma once

#include <stdexcept>
#include <utility>

#include "engine/base/format.h"

namespace yueqi {

// Bad input. The message is for the user: it names the cause and the place, in lower case and without a full stop.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

template <typename... Arguments>
[[noreturn]] void fail(fmt::format_string<Arguments...> pattern, Arguments&&... arguments) {
  throw Error(formatted(pattern, std::forward<Arguments>(arguments)...));
}

}  // namespace yueqi
