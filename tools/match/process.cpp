#include "tools/match/process.h"

#include <algorithm>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/files.h"

namespace yueqi::match {

namespace fs = std::filesystem;

Sentence ExitStatus::wording() const {
  if (signal > 0) return sentence("was ended by signal {}", signal);
  // Windows reports a crash as a status such as 0xc0000005.
  if (code < 0) return sentence("exited with status {:#x}", static_cast<unsigned>(code));
  return sentence("exited with status {}", code);
}

ChildProcess::Read ChildProcess::read_line(std::string& line, Deadline deadline) {
  std::size_t end = output_.find('\n', taken_);
  for (bool waited = false; end == std::string::npos; waited = true) {
    output_.erase(0, std::exchange(taken_, 0));
    const std::size_t searched = output_.size();
    if (searched > longest_line) return Read::too_long;
    if (closed_ && searched == 0) return Read::closed;
    if (closed_) {
      output_ += '\n';
    } else if (waited && std::chrono::steady_clock::now() >= deadline) {
      return Read::timeout;
    } else {
      receive(deadline);
    }
    end = output_.find('\n', searched);
  }
  line.assign(output_, taken_, end - taken_);
  if (line.ends_with('\r')) line.pop_back();
  taken_ = end + 1;
  return Read::line;
}

void ChildProcess::note_errors(std::string_view text) {
  constexpr std::size_t kept = 4096;
  errors_ += text;
  if (errors_.size() > kept) errors_.erase(0, errors_.size() - kept);
}

int ChildProcess::milliseconds_until(Deadline deadline) {
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
  return static_cast<int>(std::clamp<std::int64_t>(left.count(), 0, 60'000));
}

std::string ChildProcess::locate(const Command& command) {
  const fs::path program = to_path(command.program);
  std::error_code ignored;
  if (!command.folder.empty()) {
    const fs::path folder = to_path(command.folder);
    if (!fs::is_directory(folder, ignored)) fail_to_start(command, sentence("there is no folder {}", command.folder));
    if (fs::is_regular_file(folder / program, ignored)) return path_text(fs::absolute(folder / program));
  }
  return program.has_parent_path() ? path_text(fs::absolute(program)) : command.program;
}

void ChildProcess::fail_to_start(const Command& command, const Sentence& cause) {
  fail("cannot start {}: {}", command.program, cause);
}

}  // namespace yueqi::match
