#include <io.h>
#include <windows.h>
// shellapi.h needs windows.h first.
#include <shellapi.h>

#include <atomic>

#include "engine/base/files.h"
#include "tools/console/console.h"
#include "tools/console/line_reader.h"

namespace yueqi {
namespace {

// A console handler has no other way to reach the program.
std::atomic<bool> interrupt_seen{false};

BOOL WINAPI note_interrupt(DWORD /*event*/) { return interrupt_seen.exchange(true) ? FALSE : TRUE; }

}  // namespace

bool is_terminal(Stream stream) { return _isatty(static_cast<int>(stream)) != 0; }

void prepare_console() {
  if (!is_terminal(Stream::output)) return;
  SetConsoleOutputCP(CP_UTF8);
  SetConsoleCP(CP_UTF8);
  HANDLE output = GetStdHandle(STD_OUTPUT_HANDLE);
  DWORD mode = 0;
  if (GetConsoleMode(output, &mode)) SetConsoleMode(output, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

std::vector<std::string> utf8_arguments(int /*argc*/, char** /*argv*/) {
  int count = 0;
  wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> arguments;
  for (int i = 1; i < count; ++i) arguments.push_back(path_text(wide[i]));
  LocalFree(wide);
  return arguments;
}

void catch_interrupts() { SetConsoleCtrlHandler(note_interrupt, TRUE); }

bool interrupted() { return interrupt_seen; }

std::string own_executable() {
  std::wstring name(32768, L'\0');
  name.resize(GetModuleFileNameW(nullptr, name.data(), static_cast<DWORD>(name.size())));
  return path_text(name);
}

std::string terminal::read_standard_input() {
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

}  // namespace yueqi
