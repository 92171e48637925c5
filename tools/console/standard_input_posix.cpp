#include <poll.h>
#include <unistd.h>

#include <cerrno>

#include "tools/console/line_reader.h"

namespace yueqi::terminal {

std::string read_standard_input() {
  std::string bytes(4096, '\0');
  for (;;) {
    const ssize_t count = read(STDIN_FILENO, bytes.data(), bytes.size());
    if (count >= 0) return bytes.substr(0, count);
    if (errno != EINTR && errno != EAGAIN) return {};
    pollfd input{STDIN_FILENO, POLLIN, 0};
    poll(&input, 1, -1);
  }
}

}  // namespace yueqi::terminal
