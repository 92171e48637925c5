#include "protocol/session/background_job.h"

namespace yueqi {
namespace {

// A job reports its own errors. One that gets this far is a lack of memory for the report, which must not end the
// process.
template <typename Action>
void surviving(const Action& action) {
  try {
    action();
  } catch (const std::exception&) {
    return;
  }
}

}  // namespace

void BackgroundJob::prepare(Plan plan) {
  stop();
  plan_ = std::move(plan);
  draw_offered_ = false;
  const std::lock_guard lock(control_mutex_);
  control_ = std::make_unique<SearchControl>(plan_.pondering);
  if (abandoned_) control_->stop();
}

void BackgroundJob::interrupt() {
  const std::lock_guard lock(control_mutex_);
  if (control_) control_->stop();
}

void BackgroundJob::abandon() {
  abandoned_ = true;
  interrupt();
}

void BackgroundJob::reply() {
  running_ = false;
  surviving([this] { plan_.reply(draw_offered_); });
}

#ifdef YUEQI_WITHOUT_THREADS

void BackgroundJob::start(Plan plan) {
  prepare(std::move(plan));
  running_ = true;
  surviving([this] { plan_.work(*control_); });
  if (may_reply()) reply();
}

void BackgroundJob::ponder_hit(bool draw_offered) {
  if (!running_) return;
  draw_offered_ = draw_offered;
  control_->ponder_hit();
  if (may_reply()) reply();
}

void BackgroundJob::stop() {
  if (running_) reply();
}

void BackgroundJob::finish() { stop(); }

#else

void BackgroundJob::start(Plan plan) {
  prepare(std::move(plan));
  const std::lock_guard starting(mutex_);
  thread_ = Thread([this] {
    surviving([this] { plan_.work(*control_); });
    std::unique_lock lock(mutex_);
    released_.wait(lock, [this] { return may_reply(); });
    reply();
  });
  running_ = true;
}

void BackgroundJob::ponder_hit(bool draw_offered) {
  if (!control_) return;
  const std::lock_guard lock(mutex_);
  draw_offered_ = draw_offered;
  control_->ponder_hit();
  released_.notify_all();
}

void BackgroundJob::stop() {
  if (!thread_.joinable()) return;
  {
    const std::lock_guard lock(mutex_);
    control_->stop();
    released_.notify_all();
  }
  thread_.join();
}

void BackgroundJob::finish() {
  if (!running_ || ends_by_itself()) thread_.join();
  stop();
}

#endif

}  // namespace yueqi
