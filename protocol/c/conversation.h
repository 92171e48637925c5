#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>

#include "engine/base/thread.h"
#include "protocol/session/session.h"

namespace yueqi {

// A session behind a queue, as a child process is behind a pipe: a sender never waits, and may be the listener itself.
// A thread of its own carries out the commands. With YUEQI_WITHOUT_THREADS the outermost send() does.
class Conversation {
 public:
  struct Listener {
    std::function<void(const char* line)> on_line;
    std::function<void()> on_end;  // after the last line
  };

  static constexpr std::size_t most_waiting_bytes = 16 << 20;

  // Throws if memory or a thread is refused.
  static std::shared_ptr<Conversation> start(Listener listener);
  explicit Conversation(Listener listener);

  // Returns YUEQI_OK, YUEQI_ENDED or YUEQI_FULL.
  int send(std::string_view text);
  // As yueqi_destroy(). False if it was under way already, which only the listener can find. It needs threads.
  bool close();

 private:
  int enqueue(std::string_view text);
  void serve();
  bool carry_out(std::string_view line);
  void deliver(std::string_view lines);

  Listener listener_;
  std::atomic<std::thread::id> listening_thread_;  // the one inside on_line
  std::atomic<bool> muted_{false};

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::string> waiting_;
  std::size_t waiting_bytes_ = 0;
  bool closing_ = false;
  bool serving_ = false;  // without threads: a send() is under way
  Thread thread_;
  std::unique_ptr<Session> session_;  // none after the end
};

}  // namespace yueqi
