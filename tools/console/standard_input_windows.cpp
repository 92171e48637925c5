#include <windows.h>

#include "tools/console/line_reader.h"

namespace yueqi::terminal {

std::string read_standard_input() {
  constexpr DWORD capacity = 4096;
  HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
  DWORD count = 0;
  std::string bytes(3 * capacity, '\0');
  if (DWORD mode = 0; !GetConsoleMode(input, &mode)) {
    return ReadFile(input, bytes.data(), capacity, &count, nullptr) ? bytes.substr(0, count) : std::string();
  }
  // A console's byte stream loses Chinese characters in most versions of Windows.
  std::wstring typed(capacity, L'\0');
  const bool ended = !ReadConsoleW(input, typed.data(), capacity, &count, nullptr) || count == 0 || typed[0] == 0x1A;
  if (ended) return {};
  bytes.resize(WideCharToMultiByte(CP_UTF8, 0, typed.data(), static_cast<int>(count), bytes.data(),
                                   static_cast<int>(bytes.size()), nullptr, nullptr));
  return bytes;
}

}  // namespace yueqi::terminal
