// Work on all cores whose results come out in the order it was handed in.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <vector>

#include "engine/base/thread.h"

namespace yueqi::terminal {

class OrderedWork {
 public:
  // These run one at a time, in the order of their jobs, each as soon as it can and on any of the threads.
  using Delivery = std::function<void()>;
  // `worker` counts from 0. No two jobs have the same one at once.
  using Job = std::function<Delivery(int worker)>;

  // With `any`, jobs give out their own results and return no delivery, and none is held up behind a slow one.
  enum class Order : std::uint8_t { kept, any };

  // A thread is started only when a job would otherwise wait.
  explicit OrderedWork(int most_workers, Order order = Order::kept) : most_workers_(most_workers), order_(order) {}
  // How many jobs may wait for a worker, in any order.
  static constexpr std::size_t most_waiting = 1000;
  OrderedWork(const OrderedWork&) = delete;
  OrderedWork& operator=(const OrderedWork&) = delete;
  // Drops the jobs that have not begun.
  ~OrderedWork();

  // Waits while too many results are held up behind a slow job. This and finish() throw what a job or a delivery
  // threw, once all before it have been delivered.
  void add(Job job);
  // A delivery that needs no work.
  void then(Delivery delivery);
  // Waits for every delivery.
  void finish();

 private:
  struct Slot {
    Job job;
    Delivery delivery;
    std::exception_ptr failure;
    bool is_done = false;
  };

  void serve(int worker);
  void run_first(int worker, std::unique_lock<std::mutex>& lock);
  void deliver(std::unique_lock<std::mutex>& lock);

  std::size_t most_workers_;
  Order order_;
  std::mutex mutex_;
  std::condition_variable job_added_;
  std::condition_variable delivered_;
  std::deque<Slot> slots_;  // not yet delivered
  std::size_t begun_ = 0;   // of those
  std::size_t running_ = 0;
  bool is_delivering_ = false;
  bool is_closing_ = false;
  std::exception_ptr failure_;
  std::vector<Thread> threads_;
};

}  // namespace yueqi::terminal
