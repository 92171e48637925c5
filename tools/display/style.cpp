#include "tools/display/style.h"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>

#include "engine/base/format.h"
#include "tools/console/console.h"
#include "tools/console/printable.h"

namespace yueqi::terminal {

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

int columns_of(std::string_view text) {
  int columns = 0;
  for (const char32_t point : code_points(text)) columns += utf8proc_charwidth(static_cast<utf8proc_int32_t>(point));
  return columns;
}

std::string padded(std::string_view text, int columns) {
  return std::string(text) + std::string(std::max(columns - columns_of(text), 0), ' ');
}

}  // namespace yueqi::terminal
