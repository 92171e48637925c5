#include "protocol/session/background_job.h"

namespace yueqi {

void BackgroundJob::start(Plan plan) {
  stop();
  plan_ = std::move(plan);
  control_ = std::make_unique<SearchControl>(plan_.pondering);
  draw_offered_ = false;
  const std::lock_guard starting(mutex_);
  thread_ = std::thread([this] {
    plan_.work(*control_);
    std::unique_lock lock(mutex_);
    released_.wait(lock, [this] { return control_->stopped() || !(plan_.infinite || control_->pondering()); });
    running_ = false;
    plan_.reply(draw_offered_);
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
  if (thread_.joinable() && (!running_ || ends_by_itself())) thread_.join();
  stop();
}

}  // namespace yueqi
