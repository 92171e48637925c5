#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>

#include "engine/base/thread.h"
#include "engine/search/search_control.h"

namespace yueqi {

// The thread on which one `go` runs while the session keeps reading. With YUEQI_WITHOUT_THREADS, start() does the work
// itself.
class BackgroundJob {
 public:
  struct Plan {
    bool pondering = false;
    bool infinite = false;
    bool bounded = true;
    std::function<void(SearchControl&)> work;
    // Called exactly once, after the work: at once, or only when told if the job ponders or is infinite.
    std::function<void(bool draw_offered)> reply;
  };

  BackgroundJob() = default;
  BackgroundJob(const BackgroundJob&) = delete;
  BackgroundJob& operator=(const BackgroundJob&) = delete;
  ~BackgroundJob() { stop(); }

  // Stops the job before, if there is one.
  void start(Plan plan);
  // False from just before the reply.
  bool running() const { return running_; }
  bool ends_by_itself() const { return control_ && plan_.bounded && !control_->pondering(); }

  void ponder_hit(bool draw_offered);
  // These return once the reply is out. finish() lets a job run on if it will end by itself.
  void stop();
  void finish();

  // These alone may be called from any thread, even from within the job. They end its work without waiting, and
  // abandon() that of every later job too. A reply that is held back may still need stop().
  void interrupt();
  void abandon();

 private:
  void prepare(Plan plan);
  bool may_reply() const { return control_->stopped() || !(plan_.infinite || control_->pondering()); }
  void reply();

  Plan plan_;
  std::unique_ptr<SearchControl> control_;
  std::mutex control_mutex_;  // for replacing control_ while another thread interrupts
  std::atomic<bool> abandoned_{false};
  std::atomic<bool> running_{false};
  bool draw_offered_ = false;
  std::mutex mutex_;
  std::condition_variable released_;
  Thread thread_;
};

}  // namespace yueqi
