#include "protocol/session/output.h"

namespace yueqi {

void Output::write(const std::vector<std::string>& lines) {
  if (lines.empty()) return;
  std::string text;
  for (const std::string_view line : lines) {
    // An overlong line is cut between words, which keeps a variation legal.
    text += line.size() <= longest_line ? line : line.substr(0, std::min(line.rfind(' ', longest_line), longest_line));
    text += '\n';
  }
  const std::lock_guard lock(mutex_);
  sink_(text);
}

}  // namespace yueqi
