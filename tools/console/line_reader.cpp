#include "tools/console/line_reader.h"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <utility>

#include "engine/base/error.h"
#include "tools/console/console.h"

namespace yueqi::terminal {

struct LineReader::Shared {
  void read_all(const std::function<std::string()>& source) {
    std::unique_lock lock(mutex);
    while (!finished) {
      changed.wait(lock, [&] { return abandoned || (wanted && lines.empty()); });
      if (abandoned) return;
      lock.unlock();
      const std::string bytes = source();
      lock.lock();
      for (const char byte : bytes) add(byte);
      finished = bytes.empty();
      if (finished && !partial.empty()) add('\n');
      changed.notify_all();
    }
  }

  void add(char byte) {
    const bool completes_crlf = std::exchange(previous, byte) == '\r' && byte == '\n';
    if (completes_crlf) return;
    if (byte == '\r' || byte == '\n') {
      if (partial.starts_with("\xEF\xBB\xBF") && partial.size() <= longest_line) partial.erase(0, 3);
      lines.push_back(std::exchange(partial, {}));
    } else if (partial.size() <= longest_line) {
      partial += byte;
    }
  }

  std::mutex mutex;
  std::condition_variable changed;
  std::deque<std::string> lines;
  std::string partial;
  char previous = 0;
  bool wanted = false;
  bool finished = false;
  bool abandoned = false;
};

LineReader::LineReader(std::function<std::string()> source) : shared_(std::make_shared<Shared>()) {
  // Nothing portable ends a blocked read, so the thread is never joined.
  std::thread([shared = shared_, read = std::move(source)] { shared->read_all(read); }).detach();
}

LineReader::~LineReader() {
  const std::lock_guard lock(shared_->mutex);
  shared_->abandoned = true;
  shared_->changed.notify_all();
}

std::optional<std::string> LineReader::peek(Milliseconds patience) {
  std::unique_lock lock(shared_->mutex);
  shared_->wanted = true;
  if (shared_->lines.empty()) shared_->changed.notify_all();
  shared_->changed.wait_for(lock, patience, [&] { return shared_->finished || !shared_->lines.empty(); });
  if (shared_->lines.empty()) return std::nullopt;
  return shared_->lines.front();
}

std::optional<std::string> LineReader::take(Milliseconds patience) {
  std::optional<std::string> line = peek(patience);
  const std::lock_guard lock(shared_->mutex);
  if (line) shared_->lines.pop_front();
  shared_->wanted = false;
  return line;
}

std::optional<std::string> LineReader::next() {
  while (!interrupted() && !ended()) {
    if (auto line = take(Milliseconds(100))) return line;
  }
  return std::nullopt;
}

bool LineReader::ended() const {
  const std::lock_guard lock(shared_->mutex);
  return shared_->finished && shared_->lines.empty();
}

void check_line_length(std::string_view line) {
  if (line.size() > LineReader::longest_line) fail("the line is longer than {} bytes", LineReader::longest_line);
}

}  // namespace yueqi::terminal
