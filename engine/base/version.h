#pragma once

#include <string_view>

namespace yueqi {

std::string_view version();

}  // namespace yueqi
