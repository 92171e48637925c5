#include <windows.h>
// shellapi.h needs windows.h first.
#include <shellapi.h>

#include <array>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <utility>

#include "engine/base/files.h"
#include "tools/console/console.h"
#include "tools/console/language.h"
#include "tools/console/line_reader.h"

namespace yueqi {
namespace {

// A console handler has no other way to reach the program.
std::atomic<bool> interrupt_seen{false};

BOOL WINAPI note_interrupt(DWORD /*event*/) { return interrupt_seen.exchange(true) ? FALSE : TRUE; }

HANDLE handle_of(Stream stream) {
  return GetStdHandle(stream == Stream::input    ? STD_INPUT_HANDLE
                      : stream == Stream::output ? STD_OUTPUT_HANDLE
                                                 : STD_ERROR_HANDLE);
}

// Nothing if the stream is not a console.
std::optional<DWORD> mode_of(Stream stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stream), &mode) ? std::optional(mode) : std::nullopt;
}

bool takes_escapes(Stream stream) { return (mode_of(stream).value_or(0) & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0; }

// The console outlives the process, so it gets back what it had at the first call.
void restore_console() {
  static const UINT input_page = GetConsoleCP();
  static const UINT output_page = GetConsoleOutputCP();
  static const std::array modes{std::pair(Stream::output, mode_of(Stream::output)),
                                std::pair(Stream::error, mode_of(Stream::error))};
  SetConsoleCP(input_page);
  SetConsoleOutputCP(output_page);
  for (const auto& [stream, mode] : modes) {
    if (mode) SetConsoleMode(handle_of(stream), *mode);
  }
}

// Handlers run from the newest, so this one hears only of an event that will end the process.
BOOL WINAPI restore_before_ending(DWORD /*event*/) {
  restore_console();
  return FALSE;
}

}  // namespace

// Progress, which is all that asks about standard error, cannot be shown without escapes.
bool is_terminal(Stream stream) {
  return stream == Stream::error ? takes_escapes(stream) : mode_of(stream).has_value();
}

void prepare_console() {
  if (!mode_of(Stream::output) && !mode_of(Stream::error)) return;
  restore_console();
  std::atexit([] {
    std::fflush(nullptr);
    restore_console();
  });
  SetConsoleCtrlHandler(restore_before_ending, TRUE);
  for (const Stream stream : {Stream::output, Stream::error}) {
    if (const auto mode = mode_of(stream))
      SetConsoleMode(handle_of(stream), *mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  }
  if (!is_terminal(Stream::output)) return;
  SetConsoleOutputCP(CP_UTF8);
  SetConsoleCP(CP_UTF8);
  // Consoles before Windows 10 refuse the mode, and would print the escapes.
  if (!takes_escapes(Stream::output)) _putenv("TERM=dumb");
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

std::string user_locale() {
  std::array<wchar_t, LOCALE_NAME_MAX_LENGTH> name{};
  LCIDToLocaleName(MAKELCID(GetUserDefaultUILanguage(), SORT_DEFAULT), name.data(), LOCALE_NAME_MAX_LENGTH, 0);
  return path_text(name.data());
}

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
