#include "engine/base/thread_pool.h"

#include <utility>

#include "engine/base/error.h"

namespace yueqi {

ThreadPool::ThreadPool(int size) {
  try {
    for (int index = 1; index < size; ++index) threads_.emplace_back([this, index] { serve(index); });
  } catch (const std::system_error& error) {
    shut_down();
    fail("cannot start {} threads: {}", size, error);
  }
}

void ThreadPool::run(const std::function<void(int)>& job) {
  std::unique_lock lock(mutex_);
  job_ = &job;
  busy_ = size();
  ++round_;
  lock.unlock();
  changed_.notify_all();
  do_job(0);
  lock.lock();
  changed_.wait(lock, [this] { return busy_ == 0; });
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void ThreadPool::serve(int index) {
  for (std::uint64_t served = 0;; ++served) {
    {
      std::unique_lock lock(mutex_);
      changed_.wait(lock, [&] { return closing_ || round_ != served; });
      if (closing_) return;
    }
    do_job(index);
  }
}

void ThreadPool::do_job(int index) {
  try {
    (*job_)(index);
  } catch (...) {
    const std::lock_guard lock(mutex_);
    if (!failure_) failure_ = std::current_exception();
  }
  // This thread has let go of the exception before run() may throw it: ThreadSanitizer cannot see the count of its
  // owners, and would take a later release for a race.
  const std::lock_guard lock(mutex_);
  if (--busy_ == 0) changed_.notify_all();
}

void ThreadPool::shut_down() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  changed_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

}  // namespace yueqi
