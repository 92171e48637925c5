#pragma once

#include <algorithm>
#include <chrono>

#include "engine/search/limits.h"

namespace yueqi::match {

struct TimeControl {
  Milliseconds base{0};
  Milliseconds increment{0};
  int moves = 0;            // `base` is added again after each period of this many moves; 0 is one period for the game
  Milliseconds byoyomi{0};  // for each move once `base` has run out; it goes with no increment and no periods

  bool operator==(const TimeControl&) const = default;
};

// One seat's clock. It counts microseconds, so that rounding neither gives nor takes time in a fast game.
class GameClock {
 public:
  using Duration = std::chrono::microseconds;

  explicit GameClock(const TimeControl& control)
      : control_(control), left_(control.base.count() > 0 ? control.base : control.increment), to_go_(control.moves) {}

  // The longest that the next move may take.
  Duration left() const { return left_ + control_.byoyomi; }
  // Never shows 0, which many engines take for no limit. UCI and UCCI have no word for byo-yomi, so it shows as an
  // increment while the main time lasts, and then as a period of one move.
  Clock reading() const {
    const Milliseconds time = std::max(std::chrono::floor<Milliseconds>(left()), Milliseconds(1));
    if (control_.byoyomi.count() == 0) return {time, control_.increment, to_go_};
    return left_.count() > 0 ? Clock{time, control_.byoyomi} : Clock{time, {}, 1};
  }

  // An overrun that the time margin forgave is not carried over.
  void charge_move(Duration time) {
    left_ = std::max(left_ - time, Duration(0)) + control_.increment;
    if (to_go_ > 0 && --to_go_ == 0) {
      left_ += control_.base;
      to_go_ = control_.moves;
    }
  }

 private:
  TimeControl control_;
  Duration left_;
  int to_go_;
};

}  // namespace yueqi::match
