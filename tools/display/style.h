// Text for a terminal: colour, width, and other people's words made harmless.
#pragma once

#include <string>
#include <string_view>

namespace yueqi::terminal {

// SGR parameters.
namespace ink {
constexpr std::string_view bold = "1";
constexpr std::string_view faint = "38;5;244";
constexpr std::string_view good = "1;32";
constexpr std::string_view warning = "1;33";
constexpr std::string_view bad = "1;31";
}  // namespace ink

// Empty if the variable is not set.
std::string_view environment(const char* name);

struct Style {
  bool rich = false;  // colour, Chinese glyphs and cursor movement; else plain ASCII

  // Plain if `ascii` is asked for, NO_COLOR is set, or standard output is no capable terminal.
  static Style detect(bool ascii);

  std::string paint(std::string_view text, std::string_view colour) const;
};

// Chinese characters take two, and combining marks none.
int columns_of(std::string_view text);
// Filled with spaces to that many columns.
std::string padded(std::string_view text, int columns);

}  // namespace yueqi::terminal
