#define FMT_HEADER_ONLY
#include "engine/base/format.h"

#include <fmt/format.h>

namespace yueqi {

std::string format_arguments(fmt::string_view pattern, fmt::format_args arguments) {
  return fmt::vformat(pattern, arguments);
}

}  // namespace yueqi
