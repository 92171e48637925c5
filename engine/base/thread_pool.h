#pragma once

#include <condition_variable>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <vector>

#include "engine/base/thread.h"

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
  // The same for a job that needs no particular number of threads. The others join in only after job(0) has called
  // recruit(), and only if they get a processor before it returns.
  void lead(const std::function<void(int)>& job);
  void recruit() {
    if (!open_) open(false);
  }

 private:
  void open(bool to_all);
  void finish(int joiners);
  void serve(int index);
  void do_job(int index);
  void shut_down();

  std::mutex mutex_;
  std::condition_variable opened_;
  std::condition_variable finished_;
  const std::function<void(int)>* job_ = nullptr;
  std::exception_ptr failure_;
  std::uint64_t round_ = 0;
  bool open_ = false;  // only job(0)'s thread changes it
  int joined_ = 0;
  int busy_ = 0;
  bool closing_ = false;
  std::vector<Thread> threads_;
};

// Lets the calling thread, one of `count`, reach its share of the processors. Only Windows needs that.
void spread_thread(int index, int count);

}  // namespace yueqi
