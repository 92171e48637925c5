// Small ASCII text helpers.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace yueqi {

// The runs of characters between white space.
std::vector<std::string_view> split_words(std::string_view text);
// The pieces between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(std::span<const std::string_view> words, std::string_view separator = " ");
std::string join(std::span<const std::string> words, std::string_view separator = " ");
std::string_view trim(std::string_view text);
// Without a UTF-8 byte order mark at the front.
std::string_view without_bom(std::string_view text);
std::string lower_case(std::string_view text);

// A whole decimal number with an optional sign, or nothing.
std::optional<std::int64_t> parse_integer(std::string_view text);

// Throws Error, naming `what`, unless the text is a whole number in the range.
template <typename Number>
Number parse_in_range(std::string_view text, Number least, std::type_identity_t<Number> most, std::string_view what);

// Calls visit(line, number) for each line, from 1. An Error from it gets the line's number, as does a line over the
// limit.
constexpr std::size_t longest_text_line = std::size_t{1} << 20;
void for_each_line(std::string_view text, const std::function<void(std::string_view, int)>& visit);

// "1 move", "2 moves".
std::string counted(std::uint64_t count, std::string_view noun);

// The user's text for an error message: in quotes, cut short, and without control characters.
std::string quote(std::string_view text);

}  // namespace yueqi
