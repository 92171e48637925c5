// A guard is one side's king, advisors and bishops, which the index takes as a single unit.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/xiangqi/tablebase/men.h"

namespace yueqi::xiangqi::tablebase {

struct Guard {
  std::array<std::uint8_t, 5> points;  // king, advisors, bishops; from their own side
  std::uint16_t image;                 // the number of the mirror image
  std::int16_t folded;                 // the number among those that come no later than their image, or -1
};

// Every placement of a king with so many advisors and bishops.
struct GuardSet {
  int advisors = 0;
  int bishops = 0;
  std::vector<Guard> all;
  std::vector<std::uint16_t> unfolded;  // by Guard::folded

  int men() const { return 1 + advisors + bishops; }
  Kind kind(int at) const { return at == 0 ? Kind::king : at <= advisors ? Kind::advisor : Kind::bishop; }
};

class Guards {
 public:
  static const Guards& get();

  const GuardSet& set(int advisors, int bishops) const { return sets_[advisors][bishops]; }
  // A guard's code is the sum of its men's. `point` is from the man's own side.
  int code(Kind kind, int point) const { return codes_[index(kind)][point]; }
  // The guard's place in its set.
  int number(int code) const { return numbers_[code]; }

 private:
  static constexpr int code_count = 9 << 12;

  Guards();
  void add(int code);

  std::array<std::array<GuardSet, 3>, 3> sets_;
  std::array<std::array<std::uint16_t, point_count>, 3> codes_{};
  std::vector<std::uint16_t> numbers_;
};

}  // namespace yueqi::xiangqi::tablebase
