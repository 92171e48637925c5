#pragma once

#include <string>
#include <string_view>

namespace yueqi {

// Decodes UTF-8, with '?' for each byte that is not valid.
std::u32string code_points(std::string_view text);

// Text from an engine or a user as one line of valid UTF-8, fit for a terminal, PGN and JSON.
std::string printable(std::string_view text);

}  // namespace yueqi
