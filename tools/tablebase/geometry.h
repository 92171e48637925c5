// How the men move and capture, for all points of the runner at once. It shares no code with the engine's move
// generator, so that verifying a table checks one against the other.
#pragma once

#include <array>
#include <vector>

#include "tools/tablebase/points.h"

namespace yueqi::xiangqi::tablebase {

constexpr bool slides(Kind kind) { return kind == Kind::rook || kind == Kind::cannon; }

// In every member, `occupied` leaves the runner out.
class Geometry {
 public:
  // Off the board, so that it is never occupied.
  static constexpr int no_leg = 127;

  struct Step {
    std::uint8_t end;
    std::uint8_t leg;
  };

  static const Geometry& get();

  // For a man that does not slide: where it can go or, `backwards`, where it can have come from.
  const std::vector<Step>& steps(Man man, bool backwards = false) const {
    return steps_[backwards][type(man)][man.point];
  }

  // Calls visit(end, path) for each move without capture. The runner blocks it from any point of `path`.
  template <typename Visitor>
  void for_each_quiet_move(Man man, Points occupied, bool backwards, const Visitor& visit) const {
    if (!slides(man.kind)) {
      for (const Step step : steps(man, backwards)) {
        if (!has(occupied, step.end) && !has(occupied, step.leg)) visit(step.end, only(step.leg));
      }
      return;
    }
    for (int way = 0; way < 4; ++way) {
      for_each_point(open_ray(way, man.point, occupied), [&](int end) { visit(end, between(man.point, end)); });
    }
  }

  // The runner's points with which `man` attacks `target`. A king attacks only as far as it steps.
  Points points_allowing(Man man, int target, Points occupied) const;
  // The empty points on which `man` attacks the runner.
  Points attacked_by(Man man, Points occupied) const;
  // The empty points from which a Red attacker of this kind attacks `target`.
  Points attacking(Kind kind, int target, Points occupied) const;
  // The runner's points with which one of the other men checks `side`'s king or faces it.
  Points checks_by_others(const Men& men, Points occupied, Side side) const;
  // The same with the runner's own checks.
  Points checks(const Men& men, Points occupied, Side side, Kind runner) const;

 private:
  Geometry();
  void add_steps(Man man);

  static int type(Man man) { return index(man.side) * kind_count + index(man.kind); }
  Points between(int from, int to) const { return between_[from][to]; }
  // The first occupied point, or -1.
  int first_hit(int way, int from, Points occupied) const;
  Points open_ray(int way, int from, Points occupied) const {
    const int hit = first_hit(way, from, occupied);
    return hit < 0 ? rays_[way][from] : between(from, hit);
  }

  template <typename Value>
  using ByPoint = std::array<Value, point_count>;
  std::array<std::array<ByPoint<std::vector<Step>>, type_count>, 2> steps_;
  std::array<ByPoint<Points>, type_count> step_ends_{};
  std::array<ByPoint<Points>, 4> rays_{};  // the first two lead to higher points
  ByPoint<Points> lines_{};
  ByPoint<ByPoint<Points>> between_{};
};

inline Points occupied_by(const Men& men) {
  Points occupied = 0;
  for (const Man& man : men) occupied |= only(man.point);
  return occupied;
}

}  // namespace yueqi::xiangqi::tablebase
