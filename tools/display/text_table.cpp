#include "tools/display/text_table.h"

#include <algorithm>

namespace yueqi::terminal {

std::string right_aligned(std::string_view text, int columns) {
  return std::string(std::max(columns - columns_of(text), 0), ' ') += text;
}

std::string table_text(const TextTable& table, Style style, bool ends_in_words) {
  // One long name must not widen every row.
  constexpr int widest = 40;
  std::vector<int> widths(table[0].size());
  for (const auto& row : table) {
    for (std::size_t at = 0; at < row.size(); ++at) widths[at] = std::clamp(columns_of(row[at]), widths[at], widest);
  }
  std::string text;
  for (const auto& row : table) {
    std::string line = padded(row[0], widths[0]);
    for (std::size_t at = 1; at + ends_in_words < row.size(); ++at) line += "  " + right_aligned(row[at], widths[at]);
    if (ends_in_words && !row.back().empty()) line += "  " + row.back();
    text += (text.empty() ? style.paint(line, ink::faint) : line) + '\n';
  }
  return text;
}

}  // namespace yueqi::terminal
