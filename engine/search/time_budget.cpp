#include "engine/search/time_budget.h"

#include <algorithm>

namespace yueqi {
namespace {

// Keeps every product below inside 64 bits of nanoseconds.
TimeBudget::Duration within_range(Milliseconds time) {
  return std::clamp<Milliseconds>(time, Milliseconds::zero(), std::chrono::hours(24 * 365));
}

}  // namespace

TimeBudget::TimeBudget(const Limits& limits, int moves_expected) {
  if (limits.infinite) return;
  if (limits.clock) {
    const Clock& clock = *limits.clock;
    const int moves = std::max(1, clock.moves_to_go > 0 ? std::min(clock.moves_to_go, moves_expected) : moves_expected);
    // Three overheads stay in reserve, so that one slow trip does not lose on time.
    const Duration usable = std::max(Duration::zero(), within_range(clock.left) - 3 * within_range(limits.overhead));
    const Duration share = usable / moves + within_range(clock.increment) * 3 / 4;
    hard_ = std::min(share * 4, moves == 1 ? usable * 9 / 10 : usable / 2);
    // A busy machine can stall for a tenth of a second. Where increments soon repay it, that much stays on the clock.
    const Duration for_stalls = std::min<Duration>(Milliseconds(150), 8 * within_range(clock.increment));
    hard_ = std::min(*hard_, std::max(usable - for_stalls, share / 2));
    soft_ = std::min(share * 3 / 4, *hard_);
    if (const Duration period = within_range(clock.byoyomi); period > Duration::zero()) {
      const Duration free = period - std::min(3 * within_range(limits.overhead) + period / 50, period / 2);
      *hard_ += free;
      // Stopping early would save nothing.
      least_ = free;
      *soft_ += free;
    }
  }
  if (limits.move_time) {
    const Duration time = within_range(*limits.move_time);
    hard_ = std::min(hard_.value_or(Duration::max()), time - std::min(within_range(limits.overhead), time / 20));
    if (soft_ > hard_) soft_.reset();
  }
}

}  // namespace yueqi
