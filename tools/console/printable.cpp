#include "tools/console/printable.h"

#include <utf8.h>

#include <iterator>

namespace yueqi {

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

std::string printable(std::string_view text) {
  std::string clean;
  for (const char32_t point : code_points(text)) {
    const bool is_control = point < 0x20 || (point >= 0x7F && point < 0xA0);
    utf8::unchecked::append(is_control ? U' ' : point, std::back_inserter(clean));
  }
  return clean;
}

}  // namespace yueqi
