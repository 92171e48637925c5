#include "tools/analysis/ordered_work.h"

#include <system_error>
#include <utility>

#include "engine/base/error.h"

namespace yueqi::terminal {

OrderedWork::~OrderedWork() {
  {
    const std::lock_guard lock(mutex_);
    is_closing_ = true;
  }
  job_added_.notify_all();
  threads_.clear();
}

void OrderedWork::add(Job job) {
  constexpr std::size_t slots_per_worker = 64;
  std::unique_lock lock(mutex_);
  const std::size_t most_slots = order_ == Order::any ? most_waiting : slots_per_worker * most_workers_;
  delivered_.wait(lock, [&] { return failure_ || slots_.size() < most_slots; });
  if (failure_) std::rethrow_exception(failure_);
  slots_.push_back({std::move(job)});
  if (threads_.size() < std::min(most_workers_, running_ + slots_.size() - begun_)) {
    try {
      threads_.emplace_back([this, worker = static_cast<int>(threads_.size())] { serve(worker); });
    } catch (const std::system_error& error) {
      if (threads_.empty()) fail("cannot start a thread: {}", error);
      most_workers_ = threads_.size();
    }
  }
  job_added_.notify_one();
}

void OrderedWork::then(Delivery delivery) {
  add([delivery = std::move(delivery)](int /*worker*/) { return delivery; });
}

void OrderedWork::finish() {
  std::unique_lock lock(mutex_);
  delivered_.wait(lock, [&] { return failure_ || (slots_.empty() && running_ == 0); });
  if (failure_) std::rethrow_exception(failure_);
}

void OrderedWork::serve(int worker) {
  std::unique_lock lock(mutex_);
  for (;;) {
    job_added_.wait(lock, [&] { return is_closing_ || (!failure_ && begun_ < slots_.size()); });
    if (is_closing_) return;
    if (order_ == Order::any) {
      run_first(worker, lock);
      continue;
    }
    // A deque moves no element when either end changes.
    Slot& slot = slots_[begun_++];
    ++running_;
    lock.unlock();
    try {
      slot.delivery = slot.job(worker);
    } catch (...) {
      slot.failure = std::current_exception();
    }
    lock.lock();
    slot.is_done = true;
    // Whoever reads a delivery may answer with the next job at once, and this thread is the one to take it.
    --running_;
    if (!is_delivering_) deliver(lock);
  }
}

void OrderedWork::run_first(int worker, std::unique_lock<std::mutex>& lock) {
  const Job job = std::move(slots_.front().job);
  slots_.pop_front();
  ++running_;
  delivered_.notify_all();
  lock.unlock();
  std::exception_ptr failure;
  try {
    job(worker);
  } catch (...) {
    failure = std::current_exception();
  }
  lock.lock();
  if (!failure_) failure_ = failure;
  --running_;
  delivered_.notify_all();
}

void OrderedWork::deliver(std::unique_lock<std::mutex>& lock) {
  is_delivering_ = true;
  while (!failure_ && !is_closing_ && !slots_.empty() && slots_.front().is_done) {
    Slot& slot = slots_.front();
    lock.unlock();
    try {
      if (slot.delivery) slot.delivery();
    } catch (...) {
      slot.failure = std::current_exception();
    }
    lock.lock();
    failure_ = slot.failure;
    slots_.pop_front();
    --begun_;
    delivered_.notify_all();
  }
  is_delivering_ = false;
}

}  // namespace yueqi::terminal
