#include "engine/base/thread_pool.h"

#include <system_error>
#include <utility>

#include "engine/base/error.h"

namespace yueqi {

ThreadPool::ThreadPool(int size) {
  try {
    for (int index = 1; index < size; ++index)
      threads_.emplace_back([this, index, size] {
        spread_thread(index, size);
        serve(index);
      });
  } catch (const std::system_error& error) {
    shut_down();
    fail("cannot start {} threads: {}", size, error);
  }
}

void ThreadPool::run(const std::function<void(int)>& job) {
  job_ = &job;
  open(true);
  do_job(0);
  finish(size() - 1);
}

void ThreadPool::lead(const std::function<void(int)>& job) {
  job_ = &job;
  do_job(0);
  finish(0);
}

void ThreadPool::open(bool to_all) {
  {
    const std::lock_guard lock(mutex_);
    open_ = true;
    joined_ = 0;
    ++round_;
  }
  to_all ? opened_.notify_all() : opened_.notify_one();
}

void ThreadPool::finish(int joiners) {
  std::unique_lock lock(mutex_);
  finished_.wait(lock, [&] { return joined_ >= joiners; });
  open_ = false;
  finished_.wait(lock, [this] { return busy_ == 0; });
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void ThreadPool::serve(int index) {
  std::unique_lock lock(mutex_);
  for (std::uint64_t served = 0;; served = round_) {
    opened_.wait(lock, [&] { return closing_ || (open_ && round_ != served); });
    if (closing_) return;
    ++joined_;
    ++busy_;
    lock.unlock();
    // Each thread wakes two more, so that no one has to wake them all.
    opened_.notify_one();
    opened_.notify_one();
    do_job(index);
    // This thread has let go of any exception before finish() may throw it: ThreadSanitizer cannot see the count of its
    // owners, and would take a later release for a race.
    lock.lock();
    if (--busy_ == 0) finished_.notify_one();
  }
}

void ThreadPool::do_job(int index) {
  try {
    (*job_)(index);
  } catch (...) {
    const std::lock_guard lock(mutex_);
    if (!failure_) failure_ = std::current_exception();
  }
}

void ThreadPool::shut_down() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  opened_.notify_all();
  threads_.clear();
}

}  // namespace yueqi
