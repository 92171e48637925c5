#include <windows.h>

#include "engine/base/error.h"
#include "vault/records/encoding.h"

namespace yueqi::vault {

std::string decode_code_page(std::string_view bytes, Encoding encoding) {
  if (bytes.empty()) return {};
  const UINT page = encoding == Encoding::big5 ? 950 : encoding == Encoding::gbk ? 936 : 1252;
  const int size = static_cast<int>(bytes.size());
  std::wstring wide(bytes.size(), L'\0');
  const int units = MultiByteToWideChar(page, 0, bytes.data(), size, wide.data(), size);
  if (units == 0) fail("this system cannot decode code page {}; save the file as UTF-8", page);
  return decode_text({reinterpret_cast<const char*>(wide.data()), units * sizeof(wchar_t)}, Encoding::utf16_little);
}

}  // namespace yueqi::vault
