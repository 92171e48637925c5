#pragma once

#include <pthread.h>

#include <functional>
#include <optional>
#include <utility>

namespace yueqi {

// A std::thread whose stack has room for the deepest search. macOS gives a thread 512 KiB by default, and musl 128.
class Thread {
 public:
  Thread() = default;
  // Throws std::system_error if the system refuses. The work must not throw.
  explicit Thread(std::function<void()> work);
  Thread(Thread&& other) noexcept : handle_(std::exchange(other.handle_, std::nullopt)) {}
  Thread& operator=(Thread&& other) noexcept;
  ~Thread() { join(); }

  bool joinable() const { return handle_.has_value(); }
  // Both do nothing without a thread.
  void join();
  void detach();

 private:
  std::optional<pthread_t> handle_;
};

}  // namespace yueqi
