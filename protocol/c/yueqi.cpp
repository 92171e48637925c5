#include "protocol/c/yueqi.h"

#include <chrono>

#include "engine/base/version.h"
#include "protocol/c/conversation.h"

namespace yueqi {
namespace {

// The output of an engine that has no callback.
class UnreadLines {
 public:
  void add(const char* line) {
    const std::lock_guard lock(mutex_);
    lines_.emplace_back(line);
    changed_.notify_all();
  }

  void end() {
    const std::lock_guard lock(mutex_);
    ended_ = true;
    changed_.notify_all();
  }

  const char* take(int timeout_ms) {
    std::unique_lock lock(mutex_);
    const auto is_ready = [this] { return ended_ || !lines_.empty(); };
    if (timeout_ms < 0) {
      changed_.wait(lock, is_ready);
    } else {
      changed_.wait_for(lock, std::chrono::milliseconds(timeout_ms), is_ready);
    }
    if (lines_.empty()) return nullptr;
    taken_ = std::move(lines_.front());
    lines_.pop_front();
    return taken_.c_str();
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::string> lines_;
  std::string taken_;
  bool ended_ = false;
};

}  // namespace
}  // namespace yueqi

struct yueqi_engine {
  std::unique_ptr<yueqi::UnreadLines> unread;
  std::shared_ptr<yueqi::Conversation> conversation;
};

const char* yueqi_version() {
  // It views a literal, which ends in a zero.
  return yueqi::version().data();
}

yueqi_engine* yueqi_create(yueqi_line_callback on_line, void* user) try {
  auto engine = std::make_unique<yueqi_engine>();
  yueqi::Conversation::Listener listener{[=](const char* line) { on_line(user, line); }, [] {}};
  if (on_line == nullptr) {
    engine->unread = std::make_unique<yueqi::UnreadLines>();
    yueqi::UnreadLines* unread = engine->unread.get();
    listener = {[unread](const char* line) { unread->add(line); }, [unread] { unread->end(); }};
  }
  engine->conversation = yueqi::Conversation::start(std::move(listener));
  return engine.release();
} catch (const std::exception&) {
  return nullptr;
}

int yueqi_send(yueqi_engine* engine, const char* line) {
  return engine == nullptr || line == nullptr ? YUEQI_INVALID : engine->conversation->send(line);
}

const char* yueqi_read(yueqi_engine* engine, int timeout_ms) {
  return engine == nullptr || !engine->unread ? nullptr : engine->unread->take(timeout_ms);
}

void yueqi_destroy(yueqi_engine* engine) {
  if (engine != nullptr && engine->conversation->close()) delete engine;
}
