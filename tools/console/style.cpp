#include "tools/console/style.h"

#include <algorithm>
#include <cstdlib>

#include "engine/base/format.h"
#include "tools/console/console.h"
#include "tools/console/printable.h"

namespace yueqi::terminal {
namespace {

bool is_wide(char32_t point) {
  return (point >= 0x2E80 && point <= 0xD7A3) || (point >= 0xF900 && point <= 0xFAFF) ||
         (point >= 0xFF01 && point <= 0xFF60) || point >= 0x1F300;
}

}  // namespace

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

Style Style::detect(bool ascii) {
  return {!ascii && is_terminal(Stream::output) && environment("NO_COLOR").empty() && environment("TERM") != "dumb"};
}

std::string Style::paint(std::string_view text, std::string_view colour) const {
  return rich && !colour.empty() ? formatted("\x1b[{}m{}\x1b[0m", colour, text) : std::string(text);
}

std::string padded(std::string_view text, int columns) {
  for (const char32_t point : code_points(text)) columns -= is_wide(point) ? 2 : 1;
  return std::string(text) + std::string(std::max(columns, 0), ' ');
}

}  // namespace yueqi::terminal
