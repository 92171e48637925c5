#include <sys/ioctl.h>
#include <unistd.h>

#include "tools/play/screen.h"

namespace yueqi::play {

TerminalSize terminal_size() {
  winsize size{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0 || size.ws_row == 0) return {};
  return {size.ws_col, size.ws_row};
}

}  // namespace yueqi::play
