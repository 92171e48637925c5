#pragma once

#include <optional>

#include "engine/search/limits.h"
#include "engine/search/search_control.h"

namespace yueqi {

// How long one move may take. Past the soft limit no new iteration starts; at the hard limit the search is cut off.
class TimeBudget {
 public:
  using Duration = SearchControl::Duration;

  TimeBudget() = default;
  // `moves_expected` is how many more moves the player expects to make, used when the clock does not say.
  TimeBudget(const Limits& limits, int moves_expected);

  std::optional<Duration> soft_limit() const { return soft_; }
  std::optional<Duration> hard_limit() const { return hard_; }

  // `scale` stretches the soft limit for a hard decision and shrinks it for an easy one.
  bool past_soft_limit(const SearchControl& control, double scale = 1.0) const {
    return past_hard_limit(control) ||
           (soft_ && !control.pondering() && control.time_spent() >= least_ + (*soft_ - least_) * scale);
  }
  bool past_hard_limit(const SearchControl& control) const {
    return hard_ && !control.pondering() && control.time_spent() >= *hard_;
  }

 private:
  Duration least_{};  // the part of the soft limit that no scale changes
  std::optional<Duration> soft_;
  std::optional<Duration> hard_;
};

}  // namespace yueqi
