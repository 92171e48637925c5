// A quick first pass over whole rows, which takes any attack on a victim for a chase.
#include "tools/tablebase/perpetual.h"

namespace yueqi::xiangqi::tablebase {
namespace {

bool can_offend(Material material, Side side, Offence offence) {
  if (offence.victim == Kind::king) return true;
  if (material.count(~side, offence.victim) == 0) return false;
  const int knights = material.count(side, Kind::knight);
  const int majors = material.attackers(side) - material.count(side, Kind::pawn);
  if (offence.pinned) return knights > 0 && majors > 1;
  const int defenders = material.count(side, Kind::advisor) + material.count(side, Kind::bishop);
  return majors > 0 || (defenders > 0 && is_attacker(offence.victim));
}

// The runner's points with which `side` attacks a man of the victim's kind.
Points exposed_points(const Men& men, Kind runner, Side side, Kind victim) {
  const Geometry& geometry = Geometry::get();
  const Points occupied = occupied_by(men);
  if (victim == Kind::king) return geometry.checks(men, occupied, ~side, runner);

  const auto chases = [&](const Man& man) {
    return man.side == side && man.kind != Kind::king && man.kind != Kind::pawn;
  };
  Points exposed = 0;
  for (const Man& man : men) {
    if (chases(man) && side == Side::black && runner == victim) exposed |= geometry.attacked_by(man, occupied);
    if (man.side == side || man.kind != victim) continue;
    if (side == Side::red && runner != Kind::pawn) exposed |= geometry.attacking(runner, man.point, occupied);
    for (const Man& chaser : men) {
      if (chases(chaser)) exposed |= geometry.points_allowing(chaser, man.point, occupied);
    }
  }
  return exposed;
}

RowSets suspects_of(const Retrograde& known, Side side, Kind victim) {
  const Rows& rows = known.rows();
  const Layout& layout = rows.layout();
  RowSets suspects(layout.rows());  // with the offender to move
  RowSets replies(layout.rows());   // with the other side to move
  for_each_row(known.pool(), layout.rows(), [&](std::uint64_t row) {
    suspects.set(row, known.open(side, row));
    if (const Points open = known.open(~side, row)) {
      replies.set(row, open & exposed_points(layout.men_in(row), layout.runner(), side, victim));
    }
  });

  for (std::atomic<bool> changed = true; changed.exchange(false);) {
    for_each_row(known.pool(), layout.rows(), [&](std::uint64_t row) {
      const Points before = suspects[row];
      if (before == 0) return;
      Points left = before & ~rows.moving_into(rows.decode(row), side, before, [&](std::uint64_t next) {
        return known.open(~side, next) & ~replies[next];
      });
      for_each_point(left, [&](int point) {
        if (known.code(side, {row, point}) == drawing_capture) left ^= only(point);
      });
      suspects.set(row, left);
    });
    for_each_row(known.pool(), layout.rows(), [&](std::uint64_t row) {
      const Points before = replies[row];
      if (before == 0) return;
      const Points left =
          rows.moving_into(rows.decode(row), ~side, before, [&](std::uint64_t next) { return suspects[next]; });
      if (left == before) return;
      replies.set(row, left);
      changed.store(true, std::memory_order_relaxed);
    });
  }
  return suspects;
}

}  // namespace

std::vector<Offence> offences_in(Material material) {
  if (!material.both_armed()) return {};
  std::vector<Offence> offences{{Kind::king}};
  for (const Kind kind : capturable_kinds) offences.push_back({kind});
  offences.push_back({Kind::rook, true});
  std::erase_if(offences, [&](Offence offence) {
    return !can_offend(material, Side::red, offence) && !can_offend(material, Side::black, offence);
  });
  return offences;
}

ForbiddenMoves find_forbidden_moves(const Retrograde& known, Offence offence) {
  ForbiddenMoves moves;
  for (const Side side : both_sides) {
    if (!can_offend(known.rows().layout().material(), side, offence)) continue;
    for (const Entry entry : confirm_suspects(known, offence, side, suspects_of(known, side, offence.victim))) {
      int ordinal = 0;
      known.rows().for_each_child(known.rows().decode(entry.row), entry.point, side, [&](Entry child) {
        if (has(known.open(~side, child.row), child.point)) moves.emplace_back(side, entry, ordinal);
        ++ordinal;
      });
    }
  }
  return moves;
}

}  // namespace yueqi::xiangqi::tablebase
