#include "vault/records/encoding.h"

#include <utf8.h>

#include <algorithm>
#include <array>
#include <optional>

#include "vault/notation/glyphs.h"

namespace yueqi::vault {
namespace {

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
constexpr char32_t replacement = 0xFFFD;

unsigned pair_at(std::string_view bytes, std::size_t at, bool big_endian = true) {
  return static_cast<unsigned char>(bytes[at + !big_endian]) << 8 | static_cast<unsigned char>(bytes[at + big_endian]);
}

// Without a mark, UTF-16 shows in the zero halves of its spaces, digits and line ends, or in its words for moves.
std::optional<Encoding> detect_utf16(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) return Encoding::utf16_little;
  if (bytes.starts_with("\xFE\xFF")) return Encoding::utf16_big;
  bytes = bytes.substr(0, 4096);
  if (bytes.find('\0') == std::string_view::npos) return std::nullopt;
  std::array<std::size_t, 2> signs{};
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    for (const bool big_endian : {false, true}) {
      const unsigned unit = pair_at(bytes, at, big_endian);
      signs[big_endian] += (unit >= '\t' && unit < 0x7F) || is_one_of(unit, U"平进進退");
    }
  }
  if (std::max(signs[0], signs[1]) * 16 < bytes.size()) return std::nullopt;
  return signs[0] >= signs[1] ? Encoding::utf16_little : Encoding::utf16_big;
}

// A few bad bytes, such as a character cut off at the end, do not make a UTF-8 file something else.
bool is_mostly_utf8(std::string_view bytes) {
  std::size_t good = 0;
  std::size_t bad = 0;
  for (auto at = bytes.begin(); at != bytes.end();) {
    const auto invalid = utf8::find_invalid(at, bytes.end());
    good += std::count_if(at, invalid, [](char byte) { return (byte & 0xF0) == 0xE0; });
    if (invalid == bytes.end()) break;
    if (++bad > good + 16) return false;
    at = invalid + 1;
  }
  return good >= 2 * bad;
}

// The words for moves decide. Failing those, each encoding keeps its everyday characters in a range of its own.
Encoding detect_code_page(std::string_view bytes) {
  constexpr std::u32string_view gbk_words = U"\xC6BD\xBDF8\xDF4D\xCDCB";  // 平进進退
  constexpr std::u32string_view big5_words = U"\xA5AD\xB669\xB068";       // 平進退
  std::int64_t for_gbk = 0;
  std::int64_t for_western = 0;  // accented letters stand alone among ASCII
  for (std::size_t at = 0; at + 1 < bytes.size(); ++at) {
    if (static_cast<unsigned char>(bytes[at]) < 0x81) continue;
    const unsigned pair = pair_at(bytes, at++);
    const unsigned lead = pair >> 8;
    for_gbk += 20 * (is_one_of(pair, gbk_words) - is_one_of(pair, big5_words));
    for_gbk += (pair & 255) >= 0xA1 && (lead == 0xA1 || lead == 0xA3 || (lead >= 0xB0 && lead <= 0xD7));
    for_gbk -= lead >= 0xA1 && lead <= 0xC6 && lead != 0xA3;
    for_western += (pair & 255) < (lead >= 0xC7 ? 0x80U : 0x40U) ? 1 : -1;
  }
  if (for_western > 0) return Encoding::western;
  return for_gbk >= 0 ? Encoding::gbk : Encoding::big5;
}

std::string decode_utf8(std::string_view bytes) {
  std::string text;
  text.reserve(bytes.size());
  for (auto at = bytes.begin();; ++at) {
    const auto invalid = utf8::find_invalid(at, bytes.end());
    text.append(at, invalid);
    if (invalid == bytes.end()) return text;
    utf8::unchecked::append(replacement, std::back_inserter(text));
    at = invalid;
  }
}

std::string decode_utf16(std::string_view bytes, bool big_endian) {
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 2) {
    char32_t glyph = at + 1 < bytes.size() ? pair_at(bytes, at, big_endian) : replacement;
    if (glyph >> 10 == 0xD800 >> 10 && at + 3 < bytes.size() &&
        pair_at(bytes, at + 2, big_endian) >> 10 == 0xDC00 >> 10) {
      at += 2;
      glyph = 0x10000 + ((glyph & 0x3FF) << 10 | (pair_at(bytes, at, big_endian) & 0x3FF));
    }
    utf8::unchecked::append(glyph >= 0xD800 && glyph < 0xE000 ? replacement : glyph, std::back_inserter(text));
  }
  return text;
}

// Unifies line ends and no-break spaces, and drops zero bytes and the end-of-file mark of DOS.
void tidy(std::string& text) {
  std::size_t kept = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    char byte = text[at];
    if (byte == '\xC2' && text[at + 1] == '\xA0') {
      byte = ' ';
      ++at;
    }
    // CR CR LF is a CRLF file that was converted once more.
    const bool before_feed = byte == '\r' && (text[at + 1] == '\n' || text.compare(at, 3, "\r\r\n") == 0);
    if (!before_feed && byte != '\0' && byte != '\x1A') text[kept++] = byte == '\r' ? '\n' : byte;
  }
  text.resize(kept);
}

}  // namespace

bool is_text(std::string_view bytes) {
  if (detect_utf16(bytes)) return true;
  std::string_view head = bytes.substr(0, 4096);
  head = head.substr(0, head.find_last_not_of('\0') + 1);
  const auto controls = std::ranges::count_if(head, [](unsigned char byte) { return byte < '\t'; });
  return !head.empty() && controls * 64 <= std::ssize(head);
}

Encoding detect_encoding(std::string_view bytes) {
  if (bytes.starts_with(utf8_mark)) return Encoding::utf8;
  if (const auto utf16 = detect_utf16(bytes)) return *utf16;
  return is_mostly_utf8(bytes) ? Encoding::utf8 : detect_code_page(bytes);
}

std::string decode_text(std::string_view bytes, Encoding encoding) {
  if (bytes.empty()) return {};
  std::string text = encoding == Encoding::utf8  ? decode_utf8(bytes)
                     : encoding >= Encoding::gbk ? decode_code_page(bytes, encoding)
                                                 : decode_utf16(bytes, encoding == Encoding::utf16_big);
  if (text.starts_with(utf8_mark)) text.erase(0, utf8_mark.size());
  tidy(text);
  return text;
}

}  // namespace yueqi::vault
