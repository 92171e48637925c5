#include "engine/xiangqi/mate/mate_line.h"

#include <algorithm>

namespace yueqi::xiangqi {
namespace {

class MateTracer {
 public:
  MateTracer(MateSearch& search, bool exact) : search_(search), path_(search.path()), exact_(exact) {}

  // The table's lengths are upper bounds that later proofs may have undercut. So the chosen move is followed to the
  // end, and the choice is made again whenever its line turns out shorter than promised.
  std::optional<std::vector<Move>> trace(int plies) {
    if (plies == 0) return std::vector<Move>{};
    const bool attacking = path_.attacker_to_move();
    const std::span<MateChild> children = search_.expand(plies);
    if (children.empty() && !attacking) return std::vector<Move>{};
    if (!restore_proofs(children, plies - 1)) return std::nullopt;

    const auto length = [](const MateChild& child) { return child.value.proven() ? child.value.plies : any_plies; };
    for (;;) {
      MateChild& best =
          attacking ? *std::ranges::min_element(children, {}, length) : *std::ranges::max_element(children, {}, length);
      auto line = follow(best);
      if (!line) return std::nullopt;
      if (line->size() == best.value.plies) {
        line->insert(line->begin(), best.move);
        search_.remember(MateValue::mate_in(static_cast<int>(line->size())));
        return line;
      }
      best.value = MateValue::mate_in(static_cast<int>(line->size()));
    }
  }

 private:
  // Proves again what the table has forgotten: one move of the attacker, or all of the defender's.
  bool restore_proofs(std::span<MateChild> children, int plies) {
    const bool attacking = path_.attacker_to_move();
    if (attacking && std::ranges::any_of(children, [](const MateChild& child) { return child.value.proven(); })) {
      return true;
    }
    for (MateChild& child : children) {
      if (!child.value.settled()) {
        path_.make(child.move);
        child.value = search_.solve(plies);
        path_.unmake();
      }
      if (!child.value.settled()) return false;
      if (child.value.proven() == attacking) return attacking;
    }
    return !attacking;
  }

  std::optional<std::vector<Move>> follow(const MateChild& child) {
    path_.make(child.move);
    int plies = child.value.plies;
    MateValue shorter = MateValue::safe_for(0);
    if (exact_ && path_.attacker_to_move()) {
      while ((shorter = search_.solve(plies - 2)).proven()) plies = shorter.plies;
    }
    auto line = shorter.refuted() ? trace(plies) : std::nullopt;
    path_.unmake();
    return line;
  }

  MateSearch& search_;
  MatePath& path_;
  bool exact_;
};

}  // namespace

std::vector<Move> trace_mate(MateSearch& search, int plies, bool exact) {
  return MateTracer(search, exact).trace(plies).value_or(std::vector<Move>{});
}

}  // namespace yueqi::xiangqi
