#include "tools/tablebase/rows.h"

namespace yueqi::xiangqi::tablebase {

Rows::Rows(const Layout& layout) : layout_(layout) {
  for (int slot = 0; slot < layout.width(); ++slot) {
    const int point = point_in_slot(layout.runner(), slot);
    board_ |= only(point);
    slots_[point] = slot;
  }
  for (const Side side : both_sides) {
    for (int number = 0; number < std::ssize(layout.guards(side).all); ++number) {
      placements_[index(side)].push_back(placement(side, number));
    }
  }
  for (std::size_t number = 0; number < layout.groups().size(); ++number) {
    const Group& group = layout.groups()[number];
    for (int slot = 0; slot < slot_count(group.kind); ++slot) {
      const int own_point = point_in_slot(group.kind, slot);
      group_points_.at(number)[slot] = point_for(group.side, own_point);
      group_slots_[number][point_for(group.side, own_point)] = slot;
      group_images_[number][slot] = slot_of(group.kind, mirrored_point(own_point));
    }
  }
}

Rows::Placement Rows::placement(Side side, int number) const {
  const Guards& guards = Guards::get();
  const GuardSet& set = layout_.guards(side);
  const Guard& guard = set.all[number];
  const bool folds = side == layout_.folded_side();
  if (folds && guard.folded < 0) return {};

  Placement result;
  int code = 0;
  for (int at = 0; at < set.men(); ++at) {
    result.occupied |= only(point_for(side, guard.points[at]));
    code += guards.code(set.kind(at), guard.points[at]);
  }
  if (!folds) result.image_part = layout_.guard_part(side, guard.image);
  for (int at = 0; at < set.men(); ++at) {
    const Kind kind = set.kind(at);
    const Man man{side, kind, static_cast<std::uint8_t>(point_for(side, guard.points[at]))};
    geometry_.for_each_quiet_move(man, result.occupied, false, [&](int end, Points path) {
      const int after =
          guards.number(code - guards.code(kind, guard.points[at]) + guards.code(kind, point_for(side, end)));
      const Guard& next = set.all[after];
      const bool mirrors = folds && next.folded < 0;
      const std::uint64_t part = layout_.guard_part(side, mirrors ? next.image : after);
      result.moves.push_back({(path | only(end)) & whole_board, part, part - layout_.guard_part(side, number), mirrors,
                              folds && next.image == after});
    });
  }
  return result;
}

bool Rows::is_symmetric(std::uint64_t row) const {
  const int guard = layout_.guards_in(row)[index(layout_.folded_side())];
  return layout_.guards(layout_.folded_side()).all[guard].image == guard;
}

Rows::Row Rows::decode(std::uint64_t number) const {
  Row row;
  row.number = number;
  row.guards = layout_.guards_in(number);
  const Placement& red = placements_[0][row.guards[0]];
  const Placement& black = placements_[1][row.guards[1]];
  row.occupied = red.occupied | black.occupied;
  row.image = red.image_part + black.image_part;
  for (std::size_t at = 0; at < layout_.groups().size(); ++at) {
    const Group& group = layout_.groups()[at];
    const std::uint64_t own = number % group.size;
    number /= group.size;
    row.parts[at] = own * group.stride;
    row.slots[at] = group.slots(own);
    Group::Slots images{};
    for (int man = 0; man < group.count; ++man) {
      row.occupied |= only(group_points_[at][row.slots[at][man]]);
      images[man] = group_images_[at][row.slots[at][man]];
    }
    row.image += group.stride * group.number(images);
  }
  return row;
}

}  // namespace yueqi::xiangqi::tablebase
