#include "engine/xiangqi/tablebase/layout.h"

#include <algorithm>
#include <utility>

#include "engine/base/error.h"

namespace yueqi::xiangqi::tablebase {
namespace {

// binomials[k][n] is n choose k.
constexpr auto binomials = [] {
  std::array<std::array<std::uint32_t, point_count + 1>, 6> table{};
  table[0].fill(1);
  for (int k = 1; k < 6; ++k) {
    for (int n = 1; n <= point_count; ++n) table[k][n] = table[k][n - 1] + table[k - 1][n - 1];
  }
  return table;
}();

void sort_slots(Group::Slots& slots, int count) {
  for (int next = 1; next < count; ++next) {
    for (int at = next; at > 0 && slots[at] < slots[at - 1]; --at) std::swap(slots[at], slots[at - 1]);
  }
}

}  // namespace

// A runner with a twin has each position twice, so a lone piece is preferred.
Kind runner_of(Material material) {
  for (const int most : {1, 5}) {
    for (const Kind kind : attacker_kinds) {
      const int count = material.count(Side::red, kind);
      if (count > 0 && count <= most) return kind;
    }
  }
  fail("{} has no rook, knight, cannon or pawn, so it is drawn without a table", material.name());
}

std::uint64_t Group::number(Slots slots) const {
  sort_slots(slots, count);
  std::uint64_t sum = 0;
  for (int at = 0; at < count; ++at) sum += binomials[at + 1][slots[at]];
  return sum;
}

Group::Slots Group::slots(std::uint64_t number) const {
  Slots slots{};
  for (int at = count - 1; at > 0; --at) {
    const auto& column = binomials[at + 1];
    slots[at] = std::ranges::upper_bound(column, number) - column.begin() - 1;
    number -= column[slots[at]];
  }
  slots[0] = number;
  return slots;
}

double Layout::indices_of(Material material) { return Layout().arrange(material); }

Layout::Layout(Material material) {
  if (const double indices = arrange(material); indices > most_indices) {
    fail("{} has {:.1e} indices, over the limit of {:.0e}", material.name(), indices, most_indices);
  }
}

// Returns the number of indices, which may be too large for the members.
double Layout::arrange(Material material) {
  material_ = material;
  runner_ = runner_of(material);
  rows_ = 1;
  double indices = width();
  const auto append = [&](std::uint64_t size) {
    indices *= static_cast<double>(size);
    return std::exchange(rows_, rows_ * size);
  };
  for (const Side side : both_sides) {
    for (const Kind kind : attacker_kinds) {
      const int count = material.count(side, kind) - (side == Side::red && kind == runner_);
      const std::uint64_t size = binomials[count][slot_count(kind)];
      if (count > 0) groups_.push_back({side, kind, count, size, append(size)});
    }
    guards_[index(side)] = &Guards::get().set(material.count(side, Kind::advisor), material.count(side, Kind::bishop));
  }
  folded_ = guards(Side::red).all.size() > guards(Side::black).all.size() ? Side::red : Side::black;
  for (const Side side : both_sides) {
    strides_[index(side)] = append(side == folded_ ? guards(side).unfolded.size() : guards(side).all.size());
  }
  return indices;
}

std::array<int, 2> Layout::guards_in(std::uint64_t row) const {
  std::array numbers{static_cast<int>(row % strides_[1] / strides_[0]), static_cast<int>(row / strides_[1])};
  numbers[index(folded_)] = guards(folded_).unfolded[numbers[index(folded_)]];
  return numbers;
}

Spot Layout::locate(const Men& men, bool swap) const {
  const Guards& all_guards = Guards::get();
  std::array<int, 2> codes{};
  for (const Man& man : men) {
    if (is_attacker(man.kind)) continue;
    codes[index(man.side) ^ swap] += all_guards.code(man.kind, point_for(man.side, man.point));
  }
  Spot spot{0, 0, guards(folded_).all[all_guards.number(codes[index(folded_)])].folded < 0};
  for (const Side side : both_sides) {
    const int guard = all_guards.number(codes[index(side)]);
    spot.row += guard_part(side, spot.mirrored ? guards(side).all[guard].image : guard);
  }

  const auto sorted_slots = [&](Side side, Kind kind) {
    Group::Slots slots{};
    int count = 0;
    for (const Man& man : men) {
      if (man.kind != kind || (man.side != side) != swap) continue;
      slots[count++] = slot_of(kind, point_for(man.side, spot.mirrored ? mirrored_point(man.point) : man.point));
    }
    sort_slots(slots, count);
    return slots;
  };
  for (const Group& group : groups_) spot.row += group.stride * group.number(sorted_slots(group.side, group.kind));
  spot.slot = sorted_slots(Side::red, runner_)[material_.count(Side::red, runner_) - 1];
  return spot;
}

Men Layout::men_in(std::uint64_t row) const {
  Men men;
  const std::array<int, 2> numbers = guards_in(row);
  for (const Side side : both_sides) {
    const GuardSet& set = guards(side);
    const Guard& guard = set.all[numbers[index(side)]];
    for (int at = 0; at < set.men(); ++at) men.add(side, set.kind(at), point_for(side, guard.points[at]));
  }
  for (const Group& group : groups_) {
    const Group::Slots slots = group.slots(row / group.stride % group.size);
    for (int at = 0; at < group.count; ++at) {
      men.add(group.side, group.kind, point_for(group.side, point_in_slot(group.kind, slots[at])));
    }
  }
  return men;
}

}  // namespace yueqi::xiangqi::tablebase
