#pragma once

#include <string>
#include <string_view>

namespace yueqi {

// Whether the name ends in the extension of a known format, other than `own_extension` (such as ".pgn").
bool promises_another_format(const std::string& file, std::string_view own_extension);

}  // namespace yueqi
