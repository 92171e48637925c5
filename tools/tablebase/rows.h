// The moves without capture between the rows of one table.
#pragma once

#include <array>
#include <vector>

#include "tools/tablebase/geometry.h"

namespace yueqi::xiangqi::tablebase {

// A position of the table, without the side to move.
struct Entry {
  std::uint64_t row;
  int point;
};

class Rows {
 public:
  // Eight attackers beside the runner are far past Layout's limit.
  static constexpr int most_groups = 7;

  struct Row {
    std::uint64_t number;
    std::uint64_t image;  // the mirror image's number, without the part of the folded guard
    std::array<int, 2> guards;
    Points occupied;
    std::array<Group::Slots, most_groups> slots;
    std::array<std::uint64_t, most_groups> parts;
  };

  explicit Rows(const Layout& layout);

  const Layout& layout() const { return layout_; }
  // Where the runner may stand.
  Points board() const { return board_; }
  int slot(int point) const { return slots_[point]; }
  // Whether the row's mirror image has a row too.
  bool is_symmetric(std::uint64_t row) const;

  Row decode(std::uint64_t number) const;

  // Those of the runner's points in `wanted` from which `side` has a quiet move into a position of targets(row).
  // The targets must be legal positions.
  template <typename Targets>
  Points moving_into(const Row& row, Side side, Points wanted, const Targets& targets) const {
    Points left = wanted;
    if (side == Side::red) {
      if (const Points ends = targets(row.number))
        left &= ~origins_of(layout_.runner(), ends, whole_board & ~row.occupied);
    }
    for (const GuardMove& move : placements_[index(side)][row.guards[index(side)]].moves) {
      if (left == 0) return wanted;
      if ((row.occupied & move.path) != 0) continue;
      const Points ends = targets(row_after(row, move));
      left &= ~(move.mirrors && ends != 0 ? mirror_image(ends) : ends) | move.path;
    }
    if (left == 0) return wanted;
    for_each_attacker_move(row, side, false, [&](std::uint64_t next, Points path) { left &= ~targets(next) | path; });
    return wanted & ~left;
  }

  // Calls visit(entry) for the position after each quiet move, legal or not, always in the same order.
  template <typename Visitor>
  void for_each_child(const Row& row, int point, Side side, const Visitor& visit) const {
    if (side == Side::red) {
      const Man runner{side, layout_.runner(), static_cast<std::uint8_t>(point)};
      geometry_.for_each_quiet_move(runner, row.occupied, false, [&](int end, Points /*path*/) {
        visit(Entry{row.number, end});
      });
    }
    for (const GuardMove& move : placements_[index(side)][row.guards[index(side)]].moves) {
      if (((row.occupied | only(point)) & move.path) != 0) continue;
      visit(Entry{row_after(row, move), move.mirrors ? mirrored_point(point) : point});
    }
    for_each_attacker_move(row, side, false, [&](std::uint64_t next, Points path) {
      if (!has(path, point)) visit(Entry{next, point});
    });
  }

  // Calls visit(number) for each row from which a quiet move of `side` may have led to this one.
  template <typename Visitor>
  void for_each_predecessor(const Row& row, Side side, const Visitor& visit) const {
    if (side == Side::red) visit(row.number);
    for (const GuardMove& move : placements_[index(side)][row.guards[index(side)]].moves) {
      if ((row.occupied & move.path) != 0) continue;
      visit(row_after(row, move));
      if (move.to_symmetric) visit(row.image + move.part);
    }
    for_each_attacker_move(row, side, true, [&](std::uint64_t earlier, Points /*path*/) { visit(earlier); });
  }

 private:
  // A guard's moves can all be taken back, so they are its un-moves too.
  struct GuardMove {
    Points path;         // the end and the eye
    std::uint64_t part;  // of the placement after it, or of that one's image if it `mirrors`
    std::uint64_t change;
    bool mirrors;
    bool to_symmetric;  // the folded guard becomes its own image, and so both images of the position have rows
  };

  struct Placement {
    Points occupied = 0;
    std::uint64_t image_part = 0;
    std::vector<GuardMove> moves;
  };

  Placement placement(Side side, int number) const;

  static std::uint64_t row_after(const Row& row, const GuardMove& move) {
    return move.mirrors ? row.image + move.part : row.number + move.change;
  }

  template <typename Visitor>
  void for_each_attacker_move(const Row& row, Side side, bool backwards, const Visitor& visit) const {
    for (std::size_t number = 0; number < layout_.groups().size(); ++number) {
      const Group& group = layout_.groups()[number];
      if (group.side != side) continue;
      const auto& slot_at = group_slots_[number];
      const std::uint64_t rest = row.number - row.parts[number];
      for (int at = 0; at < group.count; ++at) {
        Group::Slots slots = row.slots[number];
        const Man man{side, group.kind, group_points_[number][slots[at]]};
        geometry_.for_each_quiet_move(man, row.occupied, backwards, [&](int end, Points path) {
          slots[at] = slot_at[end];
          visit(rest + group.stride * (group.count == 1 ? slots[0] : group.number(slots)), path);
        });
      }
    }
  }

  using PointMap = std::array<std::uint8_t, point_count>;

  const Layout& layout_;
  const Geometry& geometry_ = Geometry::get();
  Points board_ = 0;
  PointMap slots_{};
  std::array<std::vector<Placement>, 2> placements_;
  std::array<PointMap, most_groups> group_slots_{};
  std::array<PointMap, most_groups> group_points_{};
  std::array<PointMap, most_groups> group_images_{};
};

}  // namespace yueqi::xiangqi::tablebase
