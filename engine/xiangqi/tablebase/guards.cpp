#include "engine/xiangqi/tablebase/guards.h"

#include <algorithm>
#include <bit>

namespace yueqi::xiangqi::tablebase {
namespace {

// A code has the king's place in this list from bit 12, a bit for each advisor's point from bit 7, and one for each
// bishop's from bit 0. The order is part of the file format.
constexpr std::array<std::uint8_t, 9> king_points{3, 12, 21, 4, 13, 22, 5, 14, 23};
constexpr std::array<std::uint8_t, 5> advisor_points{3, 21, 13, 5, 23};
constexpr std::array<std::uint8_t, 7> bishop_points{18, 2, 38, 22, 6, 42, 26};

}  // namespace

const Guards& Guards::get() {
  static const Guards guards;
  return guards;
}

Guards::Guards() : numbers_(code_count) {
  for (int at = 0; at < 9; ++at) codes_[index(Kind::king)][king_points[at]] = at << 12;
  for (int at = 0; at < 5; ++at) codes_[index(Kind::advisor)][advisor_points[at]] = 128 << at;
  for (int at = 0; at < 7; ++at) codes_[index(Kind::bishop)][bishop_points[at]] = 1 << at;
  for (int each = 0; each < code_count; ++each) add(each);

  for (auto& sets : sets_) {
    for (GuardSet& set : sets) {
      for (int own = 0; own < std::ssize(set.all); ++own) {
        Guard& guard = set.all[own];
        int image = 0;
        for (int at = 0; at < set.men(); ++at) image += code(set.kind(at), mirrored_point(guard.points[at]));
        guard.image = number(image);
        guard.folded = own <= guard.image ? static_cast<int>(set.unfolded.size()) : -1;
        if (guard.folded >= 0) set.unfolded.push_back(own);
      }
    }
  }
}

void Guards::add(int code) {
  unsigned advisor_bits = code >> 7 & 31;
  unsigned bishop_bits = code & 127;
  const int advisors = std::popcount(advisor_bits);
  const int bishops = std::popcount(bishop_bits);
  if (advisors > 2 || bishops > 2) return;

  Guard guard{{king_points[code >> 12]}};
  for (int at = 0; at < advisors; ++at, advisor_bits &= advisor_bits - 1) {
    guard.points[1 + at] = advisor_points[std::countr_zero(advisor_bits)];
  }
  for (int at = 0; at < bishops; ++at, bishop_bits &= bishop_bits - 1) {
    guard.points[1 + advisors + at] = bishop_points[std::countr_zero(bishop_bits)];
  }
  if (std::ranges::count(guard.points, guard.points[0]) > 1) return;

  GuardSet& set = sets_[advisors][bishops];
  set.advisors = advisors;
  set.bishops = bishops;
  numbers_[code] = static_cast<std::uint16_t>(set.all.size());
  set.all.push_back(guard);
}

}  // namespace yueqi::xiangqi::tablebase
