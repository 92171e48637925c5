// From the encodings that records come in to UTF-8. What cannot be decoded becomes U+FFFD.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace yueqi::vault {

enum class Encoding : std::uint8_t { utf8, utf16_little, utf16_big, gbk, big5, western };

// False for bytes that are text in none of the encodings.
bool is_text(std::string_view bytes);
Encoding detect_encoding(std::string_view bytes);

// The result has no byte-order mark, and its lines end in LF.
std::string decode_text(std::string_view bytes, Encoding encoding);
inline std::string decode_text(std::string_view bytes) { return decode_text(bytes, detect_encoding(bytes)); }

// GBK, Big5 or Windows-1252, by the system's converter. Throws Error if the system has none.
std::string decode_code_page(std::string_view bytes, Encoding encoding);

}  // namespace yueqi::vault
