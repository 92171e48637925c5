#include "tools/tablebase/captures.h"

#include "engine/base/error.h"

namespace yueqi::xiangqi::tablebase {

Captures::Captures(const Layout& layout, const TableFolder& folder, const BlockCache& cache)
    : cache_(cache), runner_(layout.runner()) {
  for (const Side side : both_sides) {
    for (const Kind kind : capturable_kinds) {
      if (layout.material().count(side, kind) == 0) continue;
      const Material left = layout.material().without(side, kind);
      if (left.attackers() == 0) continue;
      const Table* table = folder.find(left.canonical());
      if (table == nullptr) fail("{} needs the table {}", layout.material().name(), left.canonical().name());

      const Header& header = table->header();
      if (header.highest_mate_code == 0) continue;
      uses_rule_ |= header.uses_rule;
      highest_code_ = std::max(highest_code_, header.highest_mate_code + 1);
      const bool swap = !left.is_canonical();
      smaller_[index(side)][index(kind)] = {
          table, swap, !swap && table->layout().runner() == runner_ && left.count(Side::red, runner_) == 1};
    }
  }
}

void Captures::read(const Smaller& smaller, Side to_move, const Spot& spot, std::span<Code> codes) const {
  const Table& table = *smaller.table;
  if (cache_.read(table, Metric::mate, smaller.swap ? ~to_move : to_move, spot, codes)) return;
  fail("cannot read the table {}: {}", table.header().material.name(),
       table.is_damaged() ? table.damage() : sentence("out of memory"));
}

Code Captures::code_of(const Smaller& smaller, const Men& men, Side to_move) const {
  Code code = 0;
  if (smaller.table != nullptr) read(smaller, to_move, smaller.table->layout().locate(men, smaller.swap), {&code, 1});
  return code;
}

BestCaptures Captures::best(const Men& men, Points occupied, Side side, Points legal) const {
  BestCaptures best;
  for (int victim = 0; victim < men.size(); ++victim) {
    if (men[victim].side == side) {
      if (side == Side::black) add_of_runner(men, occupied, victim, legal, best);
      continue;
    }
    if (men[victim].kind == Kind::king) continue;
    if (side == Side::red) add_by_runner(men, occupied, victim, legal, best);
    for (int taker = 0; taker < men.size(); ++taker) {
      // Guards never meet.
      if (men[taker].side != side || !(is_attacker(men[taker].kind) || is_attacker(men[victim].kind))) continue;
      const Points allowed = legal & geometry_.points_allowing(men[taker], men[victim].point, occupied);
      if (allowed != 0) add_of_other(men, occupied, taker, victim, allowed, best);
    }
  }
  return best;
}

void Captures::add_by_runner(const Men& men, Points occupied, int victim, Points legal, BestCaptures& best) const {
  const Man taken = men[victim];
  const Points origins = legal & geometry_.attacking(runner_, taken.point, occupied);
  if (origins == 0) return;
  Men after = men;
  after.remove(victim);
  if (has(geometry_.checks_by_others(after, occupied, Side::red), taken.point)) return;
  after.add(Side::red, runner_, taken.point);
  best.add(origins, code_of(without(taken.side, taken.kind), after, Side::black));
}

void Captures::add_of_runner(const Men& men, Points occupied, int taker, Points legal, BestCaptures& best) const {
  const Points targets = legal & geometry_.attacked_by(men[taker], occupied);
  if (targets == 0) return;
  Men after = men;
  for_each_point(targets, [&](int point) {
    after[taker].point = point;
    // A runner on an occupied point is in nobody's way, which is as good as gone.
    if (has(geometry_.checks_by_others(after, occupied ^ only(men[taker].point) ^ only(point), Side::black), point))
      return;
    best.add(only(point), code_of(without(Side::red, runner_), after, Side::red));
  });
}

void Captures::add_of_other(const Men& men, Points occupied, int taker, int victim, Points allowed,
                            BestCaptures& best) const {
  const Side side = men[taker].side;
  const Smaller& smaller = without(~side, men[victim].kind);
  Men after = men;
  after[taker].point = men[victim].point;
  after.remove(victim);
  allowed &= ~geometry_.checks(after, occupied ^ only(men[taker].point), side, runner_);
  if (allowed == 0) return;

  after.add(Side::red, runner_, point_count - 1);
  if (!smaller.same_runner) {
    for_each_point(allowed, [&](int point) {
      after[after.size() - 1].point = point;
      best.add(only(point), code_of(smaller, after, ~side));
    });
    return;
  }
  Spot spot = smaller.table->layout().locate(after, false);
  spot.slot = 0;
  std::array<Code, point_count> codes;
  read(smaller, ~side, spot, std::span(codes).first(slot_count(runner_)));
  for_each_point(allowed, [&](int point) {
    best.add(only(point), codes[slot_of(runner_, spot.mirrored ? mirrored_point(point) : point)]);
  });
}

}  // namespace yueqi::xiangqi::tablebase
