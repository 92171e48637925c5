#include <io.h>
#include <windows.h>
// shellapi.h needs windows.h first.
#include <shellapi.h>

#include <atomic>

#include "engine/base/files.h"
#include "tools/console/console.h"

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

}  // namespace yueqi
