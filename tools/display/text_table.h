// Columns of text that may be Chinese.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/display/style.h"

namespace yueqi::terminal {

// With spaces before it, to that many columns.
std::string right_aligned(std::string_view text, int columns);

// Rows of cells, the headings first.
using TextTable = std::vector<std::vector<std::string>>;
// The first column is set left, and the others right, but for the last if it `ends_in_words`.
std::string table_text(const TextTable& table, Style style, bool ends_in_words = false);

}  // namespace yueqi::terminal
