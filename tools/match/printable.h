#pragma once

#include <string>
#include <string_view>

namespace yueqi::match {

// Text from an engine or a user as one line of valid UTF-8, fit for a terminal, PGN and JSON.
std::string printable(std::string_view text);

}  // namespace yueqi::match
