// Small ASCII text helpers.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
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

// The user's text for an error message: in quotes, cut short, and without control characters.
std::string quote(std::string_view text);

}  // namespace yueqi
