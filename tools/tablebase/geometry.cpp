#include "tools/tablebase/geometry.h"

#include <algorithm>
#include <cstdlib>

namespace yueqi::xiangqi::tablebase {
namespace {

bool is_step(Man man, int files, int ranks) {
  const int distance = files * files + ranks * ranks;
  switch (man.kind) {
    case Kind::king: return distance == 1;
    case Kind::advisor: return distance == 2;
    case Kind::bishop: return distance == 8;
    case Kind::knight: return distance == 5;
    case Kind::pawn:
      return distance == 1 &&
             (ranks == 0 ? has(far_half, point_for(man.side, man.point)) : (ranks > 0) == (man.side == Side::red));
    default: return false;
  }
}

int king_point(const Men& men, Side side) {
  return std::ranges::find_if(men, [&](const Man& man) { return man.kind == Kind::king && man.side == side; })->point;
}

}  // namespace

const Geometry& Geometry::get() {
  static const Geometry geometry;
  return geometry;
}

Geometry::Geometry() {
  constexpr std::array<std::array<int, 2>, 4> ways{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  for (int from = 0; from < point_count; ++from) {
    for (int way = 0; way < 4; ++way) {
      const int step = ways[way][0] - 16 * ways[way][1];
      for (Square square = square_at(from) + step; on_board(square); square = square + step) {
        between_[from][point_of(square)] = rays_[way][from];
        rays_[way][from] |= only(point_of(square));
      }
      lines_[from] |= rays_[way][from];
    }
    for (const Side side : both_sides) {
      for (int kind = 0; kind < kind_count; ++kind) add_steps({side, Kind(kind), static_cast<std::uint8_t>(from)});
    }
  }
}

void Geometry::add_steps(Man man) {
  if (!may_stand_on(man.side, man.kind, square_at(man.point))) return;
  for (int to = 0; to < point_count; ++to) {
    const int files = to % file_count - man.point % file_count;
    const int ranks = to / file_count - man.point / file_count;
    if (!is_step(man, files, ranks) || !may_stand_on(man.side, man.kind, square_at(to))) continue;
    const bool has_leg = man.kind == Kind::bishop || man.kind == Kind::knight;
    const auto leg = static_cast<std::uint8_t>(has_leg ? man.point + files / 2 + ranks / 2 * file_count : no_leg);
    steps_[0][type(man)][man.point].push_back({static_cast<std::uint8_t>(to), leg});
    steps_[1][type(man)][to].push_back({man.point, leg});
    step_ends_[type(man)][man.point] |= only(to);
  }
}

int Geometry::first_hit(int way, int from, Points occupied) const {
  const Points hits = rays_[way][from] & occupied;
  if (hits == 0) return -1;
  if (way < 2) return low_half(hits) != 0 ? std::countr_zero(low_half(hits)) : 64 + std::countr_zero(high_half(hits));
  return high_half(hits) != 0 ? 127 - std::countl_zero(high_half(hits)) : 63 - std::countl_zero(low_half(hits));
}

Points Geometry::points_allowing(Man man, int target, Points occupied) const {
  if (slides(man.kind)) {
    if (!has(lines_[man.point], target)) return 0;
    const Points screens = between(man.point, target) & occupied;
    const Points gaps = between(man.point, target) & ~occupied;
    if (man.kind == Kind::rook) return screens == 0 ? ~gaps : 0;
    return screens == 0 ? gaps : (screens & (screens - 1)) == 0 ? ~gaps : 0;
  }
  if (!has(step_ends_[type(man)][man.point], target)) return 0;
  const int leg = std::ranges::find(steps(man), target, &Step::end)->leg;
  return has(occupied, leg) ? 0 : ~only(leg);
}

Points Geometry::attacked_by(Man man, Points occupied) const {
  Points attacked = 0;
  if (!slides(man.kind)) {
    for (const Step step : steps(man)) attacked |= has(occupied, step.leg) ? 0 : only(step.end);
    return attacked & ~occupied;
  }
  for (int way = 0; way < 4; ++way) {
    const int from = man.kind == Kind::rook ? man.point : first_hit(way, man.point, occupied);
    if (from >= 0) attacked |= open_ray(way, from, occupied);
  }
  return attacked;
}

Points Geometry::attacking(Kind kind, int target, Points occupied) const {
  const Man there{Side::red, kind, static_cast<std::uint8_t>(target)};
  if (slides(kind)) return attacked_by(there, occupied);
  Points origins = 0;
  for (const Step step : steps(there, true)) origins |= has(occupied, step.leg) ? 0 : only(step.end);
  return origins & ~occupied;
}

Points Geometry::checks_by_others(const Men& men, Points occupied, Side side) const {
  const int king = king_point(men, side);
  Points checked = 0;
  for (Man man : men) {
    if (man.side == side || man.kind == Kind::advisor || man.kind == Kind::bishop) continue;
    if (man.kind == Kind::king) man.kind = Kind::rook;
    checked |= points_allowing(man, king, occupied);
  }
  return checked;
}

Points Geometry::checks(const Men& men, Points occupied, Side side, Kind runner) const {
  const Points by_runner = side == Side::black ? attacking(runner, king_point(men, side), occupied) : 0;
  return by_runner | checks_by_others(men, occupied, side);
}

}  // namespace yueqi::xiangqi::tablebase
