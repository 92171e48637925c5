#include "engine/base/text.h"

#include <charconv>

#include "engine/base/error.h"
#include "engine/base/standard_streams.h"

namespace yueqi {
namespace {

constexpr std::string_view white_space = " \t\r\n\v\f";

template <typename Word>
std::string join_words(std::span<const Word> words, std::string_view separator) {
  std::string text;
  for (const Word& word : words) {
    if (&word != words.data()) text += separator;
    text += word;
  }
  return text;
}

}  // namespace

std::vector<std::string_view> split_words(std::string_view text) {
  std::vector<std::string_view> words;
  for (auto begin = text.find_first_not_of(white_space); begin != std::string_view::npos;) {
    const auto end = text.find_first_of(white_space, begin);
    words.push_back(text.substr(begin, end - begin));
    begin = text.find_first_not_of(white_space, end);
  }
  return words;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (auto end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    pieces.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  pieces.push_back(text);
  return pieces;
}

std::string join(std::span<const std::string_view> words, std::string_view separator) {
  return join_words(words, separator);
}

std::string join(std::span<const std::string> words, std::string_view separator) {
  return join_words(words, separator);
}

std::string_view trim(std::string_view text) {
  const auto begin = text.find_first_not_of(white_space);
  if (begin == std::string_view::npos) return {};
  return text.substr(begin, text.find_last_not_of(white_space) + 1 - begin);
}

std::string_view without_bom(std::string_view text) { return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0); }

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return lower;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return value;
}

template <typename Number>
Number parse_in_range(std::string_view text, Number least, std::type_identity_t<Number> most, std::string_view what) {
  const auto number = parse_integer(text);
  if (!number || *number < least || *number > most) {
    fail("{} must be a whole number from {} to {}, not {}", looked_up(what), least, most, quote(text));
  }
  return static_cast<Number>(*number);
}

template int parse_in_range(std::string_view, int, int, std::string_view);
template std::int64_t parse_in_range(std::string_view, std::int64_t, std::int64_t, std::string_view);

void for_each_line(std::string_view text, const std::function<void(std::string_view, int)>& visit) {
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    try {
      if (line.size() > longest_text_line) fail("it is longer than the limit of {} bytes", longest_text_line);
      visit(line, number);
    } catch (const Error& error) {
      fail("line {}: {}", number, error);
    }
  }
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return formatted("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 60;
  std::size_t length = std::min(text.size(), longest);
  while (length > 0 && length < text.size() && (text[length] & 0xC0) == 0x80) --length;  // keep UTF-8 whole
  std::string shown = "'";
  for (const char letter : text.substr(0, length)) {
    shown += static_cast<unsigned char>(letter) < ' ' || letter == '\x7f' ? '?' : letter;
  }
  return with_controls_spelt(shown) + (length < text.size() ? "...'" : "'");
}

}  // namespace yueqi
