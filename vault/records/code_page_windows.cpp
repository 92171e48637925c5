// Windows has no iconv, and numbers its encodings.
#include <windows.h>

#include <cstring>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "vault/records/encoding.h"

namespace yueqi::vault {
namespace {

constexpr UINT gbk_page = 936;
constexpr UINT gb18030_page = 54936;

// Code page 936 has the euro sign, and 54936 the rare characters.
UINT chinese_page(std::string_view bytes) {
  const int size = static_cast<int>(bytes.size());
  const bool is_gbk = MultiByteToWideChar(gbk_page, MB_ERR_INVALID_CHARS, bytes.data(), size, nullptr, 0) != 0;
  return is_gbk || IsValidCodePage(gb18030_page) == 0 ? gbk_page : gb18030_page;
}

UINT page_of(std::string_view encoding, std::string_view bytes) {
  const std::string name = lower_case(encoding);
  if (name == "gb18030") return chinese_page(bytes);
  if (name == "big5") return 950;
  constexpr std::pair<std::string_view, int> families[]{{"windows-", 0}, {"cp", 0}, {"iso-8859-", 28590}};
  for (const auto& [prefix, base] : families) {
    const auto number = name.starts_with(prefix) ? parse_integer(name.substr(prefix.size())) : std::nullopt;
    if (number && *number > 0 && *number < 65536 && IsValidCodePage(base + *number) != 0) return base + *number;
  }
  fail("this system does not know the encoding {}; try utf-8, utf-16, gbk, big5, windows-1252 or cpNUMBER",
       quote(encoding));
}

std::wstring to_wide(std::string_view bytes, UINT page) {
  const int size = static_cast<int>(bytes.size());
  std::wstring wide(bytes.size(), L'\0');
  wide.resize(MultiByteToWideChar(page, 0, bytes.data(), size, wide.data(), size));
  if (wide.empty() && !bytes.empty()) fail("this system cannot decode code page {}; save the file as UTF-8", page);
  return wide;
}

std::string from_wide(const std::wstring& wide, UINT page) {
  const int size = static_cast<int>(wide.size());
  // UTF-8 takes no flags.
  const DWORD flags = page == CP_UTF8 ? 0 : WC_NO_BEST_FIT_CHARS;
  std::string bytes(WideCharToMultiByte(page, flags, wide.data(), size, nullptr, 0, nullptr, nullptr), '\0');
  WideCharToMultiByte(page, flags, wide.data(), size, bytes.data(), static_cast<int>(bytes.size()), nullptr, nullptr);
  return bytes;
}

}  // namespace

std::string decode_code_page(std::string_view bytes, std::string_view encoding) {
  if (bytes.empty()) return {};
  if (!encoding.starts_with("UTF-16")) return from_wide(to_wide(bytes, page_of(encoding, bytes)), CP_UTF8);
  std::wstring wide(bytes.size() / 2, L'\0');
  std::memcpy(wide.data(), bytes.data(), 2 * wide.size());
  if (encoding == Encoding::utf16_big) {
    for (wchar_t& unit : wide) unit = static_cast<wchar_t>(unit << 8 | unit >> 8);
  }
  return from_wide(wide, CP_UTF8);
}

std::string encode_gbk(std::string_view text) { return from_wide(to_wide(text, CP_UTF8), gbk_page); }

}  // namespace yueqi::vault
