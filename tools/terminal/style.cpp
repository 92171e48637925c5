#include "tools/terminal/style.h"

#include <utf8.h>

#include <algorithm>
#include <cstdlib>
#include <iterator>

#include "engine/core/format.h"
#include "tools/program/console.h"

namespace yueqi::terminal {
namespace {

std::u32string code_points(std::string_view text) {
  std::u32string points;
  for (auto at = text.begin(); at != text.end();) {
    const auto invalid = utf8::find_invalid(at, text.end());
    utf8::unchecked::utf8to32(at, invalid, std::back_inserter(points));
    if (invalid == text.end()) break;
    points += U'?';
    at = invalid + 1;
  }
  return points;
}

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

std::string printable(std::string_view text) {
  std::string clean;
  for (const char32_t point : code_points(text)) {
    const bool is_control = point < 0x20 || (point >= 0x7F && point < 0xA0);
    utf8::unchecked::append(is_control ? U' ' : point, std::back_inserter(clean));
  }
  return clean;
}

std::string padded(std::string_view text, int columns) {
  for (const char32_t point : code_points(text)) columns -= is_wide(point) ? 2 : 1;
  return std::string(text) + std::string(std::max(columns, 0), ' ');
}

}  // namespace yueqi::terminal
