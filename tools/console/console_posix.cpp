#include <poll.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <filesystem>

#include "tools/console/console.h"
#include "tools/console/language.h"
#include "tools/console/line_reader.h"

namespace yueqi {
namespace {

// A signal handler has no other way to reach the program.
std::atomic<bool> interrupt_seen{false};

void note_interrupt(int /*signal*/) { interrupt_seen = true; }

}  // namespace

bool is_terminal(Stream stream) { return isatty(static_cast<int>(stream)) != 0; }

void prepare_console() {}

std::vector<std::string> utf8_arguments(int argc, char** argv) { return {argv + 1, argv + argc}; }

void catch_interrupts() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action {};
    action.sa_handler = note_interrupt;
    action.sa_flags = number == SIGINT ? SA_RESETHAND : 0;
    sigaction(number, &action, nullptr);
  }
}

bool interrupted() { return interrupt_seen; }

std::string own_executable() {
#ifdef __APPLE__
  std::uint32_t size = 0;
  _NSGetExecutablePath(nullptr, &size);
  std::string path(size, '\0');
  _NSGetExecutablePath(path.data(), &size);
  return std::filesystem::canonical(path.c_str()).string();
#else
  return std::filesystem::read_symlink("/proc/self/exe").string();
#endif
}

std::string user_locale() {
  for (const char* variable : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    const char* value = std::getenv(variable);  // NOLINT(concurrency-mt-unsafe): read before any thread starts
    if (value != nullptr && *value != '\0') return value;
  }
  return {};
}

std::string terminal::read_standard_input() {
  std::string bytes(4096, '\0');
  for (;;) {
    const ssize_t count = read(STDIN_FILENO, bytes.data(), bytes.size());
    if (count >= 0) return bytes.substr(0, count);
    if (errno != EINTR && errno != EAGAIN) return {};
    pollfd input{STDIN_FILENO, POLLIN, 0};
    poll(&input, 1, -1);
  }
}

}  // namespace yueqi
