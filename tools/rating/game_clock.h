#pragma once

#include <algorithm>
#include <chrono>

#include "engine/search/limits.h"

namespace yueqi::match {

struct TimeControl {
  Milliseconds base{0};
  Milliseconds increment{0};
  int moves = 0;  // `base` is added again after each period of this many moves; 0 is one period for the game

  bool operator==(const TimeControl&) const = default;
};

// One seat's clock. It counts microseconds, so that rounding neither gives nor takes time in a fast game.
class GameClock {
 public:
  using Duration = std::chrono::microseconds;

  explicit GameClock(const TimeControl& control)
      : control_(control), left_(control.base.count() > 0 ? control.base : control.increment), to_go_(control.moves) {}

  Duration left() const { return left_; }
  // Never shows 0, which many engines take for no limit.
  Clock reading() const {
    return {std::max(std::chrono::floor<Milliseconds>(left_), Milliseconds(1)), control_.increment, to_go_};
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
