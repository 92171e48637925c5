#include "protocol/session/output.h"

#include <fstream>

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/system_error.h"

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
  if (log_) {
    for (const std::string& line : lines) *log_ << "<< " << line << '\n';
    log_->flush();
  }
  sink_(text);
}

void Output::log_to(std::string_view file) {
  std::unique_ptr<std::ostream> opened;
  if (!file.empty()) {
    // Opening a pipe would wait for its reader.
    if (is_fifo(to_path(file))) fail("cannot write {}: {}", file, sentence("it is not a regular file"));
    opened = std::make_unique<std::ofstream>(to_path(file), std::ios::app);
    if (!*opened) fail("cannot write {}: {}", file, cause_of(errno));
  }
  const std::lock_guard lock(mutex_);
  log_ = std::move(opened);
}

void Output::log_input(std::string_view line) {
  // Only this thread replaces the log. Without one, input must not wait for a slow reader of the output.
  if (!log_) return;
  const std::lock_guard lock(mutex_);
  *log_ << ">> " << line << std::endl;
}

}  // namespace yueqi
