#pragma once

#include <condition_variable>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace yueqi {

// Threads that wait between jobs, so that a search does not pay for starting them.
class ThreadPool {
 public:
  // Throws Error if the system refuses that many threads.
  explicit ThreadPool(int size);
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool() { shut_down(); }

  int size() const { return static_cast<int>(threads_.size()) + 1; }

  // Calls job(0) on this thread and job(1) to job(size() - 1) on the others, and returns when all have. The first
  // exception that a job throws is thrown again here.
  void run(const std::function<void(int)>& job);

 private:
  void serve(int index);
  void do_job(int index);
  void shut_down();

  std::mutex mutex_;
  std::condition_variable changed_;
  const std::function<void(int)>* job_ = nullptr;
  std::exception_ptr failure_;
  std::uint64_t round_ = 0;
  int busy_ = 0;
  bool closing_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace yueqi
