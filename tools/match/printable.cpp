#include "tools/match/printable.h"

#include <utf8.h>

#include <iterator>

namespace yueqi::match {

std::string printable(std::string_view text) {
  // utfcpp throws on a character that the end of the text cuts short, so a space follows for the time being.
  const std::string padded = std::string(text) + ' ';
  std::string clean;
  utf8::replace_invalid(padded.begin(), padded.end(), std::back_inserter(clean), '?');
  clean.pop_back();
  for (char& letter : clean) {
    if (static_cast<unsigned char>(letter) < ' ' || letter == '\x7f') letter = ' ';
  }
  return clean;
}

}  // namespace yueqi::match
