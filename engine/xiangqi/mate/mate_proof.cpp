#include "engine/xiangqi/mate/mate_proof.h"

#include <algorithm>
#include <deque>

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

struct QueuedPosition {
  explicit QueuedPosition(const Position& position) : side_to_move(position.side_to_move()) {
    for (int at = 0; at < 32; ++at) squares[at] = position.square_of(static_cast<Piece>(16 + at));
  }

  Position unpack() const {
    Position position;
    for (int at = 0; at < 32; ++at) {
      if (squares[at] != Square::none) position.put(static_cast<Piece>(16 + at), squares[at]);
    }
    if (side_to_move == Side::black) position.pass();
    return position;
  }

  std::array<Square, 32> squares{};
  Side side_to_move;
};

class MateAuditor {
 public:
  MateAuditor(MateSearch& search, std::uint16_t stamp, std::size_t queue_bytes)
      : search_(search), path_(search.path()), stamp_(stamp), capacity_(queue_bytes / sizeof(QueuedPosition)) {}

  MateAudit run() {
    check_state();
    for (; !queue_.empty() && !gave_up_; queue_.pop_front()) {
      path_.start_at(queue_.front().unpack());
      check_state();
    }
    return flawed_ ? MateAudit::flawed : gave_up_ ? MateAudit::gave_up : MateAudit::holds;
  }

 private:
  void check_state() {
    gave_up_ = gave_up_ || path_.ply() >= MateSearch::max_ply || search_.spend_node();
    if (gave_up_) return;
    const std::span<MateChild> children = search_.expand(any_plies);
    if (path_.attacker_to_move()) {
      check_attacks(children);
    } else {
      check_defences(children);
    }
  }

  void check_attacks(std::span<const MateChild> children) {
    for (const MateChild& child : children) {
      if (child.value.proven()) return found_mate(child.value.plies + 1);
    }
    for (const MateChild& child : children) enter(child);
  }

  void check_defences(std::span<MateChild> children) {
    // The set stays small if the defender returns to it whenever it can.
    for (const MateChild& child : children) {
      if (is_certain(child) || (!child.value.proven() && is_in_set(child.move))) return;
    }
    for (const MateChild& child : children) {
      if (child.value.refuted()) return enter(child);
    }
    int longest = -1;
    for (MateChild& child : children) {
      path_.make(child.move);
      child.value = search_.solve(any_plies);
      path_.unmake();
      gave_up_ = gave_up_ || !child.value.settled();
      if (!child.value.proven()) return enter(child);
      longest = std::max<int>(longest, child.value.plies);
    }
    found_mate(longest + 1);
  }

  static bool is_certain(const MateChild& child) { return child.value.refuted() && !child.value.assumed; }

  bool is_in_set(Move move) {
    path_.make(move);
    const MateEntry* entry = search_.table().find(path_.key());
    path_.unmake();
    return entry != nullptr && entry->audited == stamp_;
  }

  void enter(const MateChild& child) {
    if (gave_up_ || is_certain(child) || is_in_set(child.move)) return;
    path_.make(child.move);
    search_.table().claim(path_.key()).audited = stamp_;
    if (path_.is_bare()) {
      queue_.emplace_back(path_.game().position());
      gave_up_ = queue_.size() > capacity_;
    } else {
      check_state();
    }
    path_.unmake();
  }

  void found_mate(int plies) {
    flawed_ = true;
    if (plies < MateSearch::max_ply) search_.remember(MateValue::mate_in(plies));
  }

  MateSearch& search_;
  MatePath& path_;
  std::uint16_t stamp_;
  std::size_t capacity_;
  std::deque<QueuedPosition> queue_;
  bool flawed_ = false;
  bool gave_up_ = false;
};

}  // namespace

std::vector<Move> trace_mate(MateSearch& search, int plies, bool exact) {
  return MateTracer(search, exact).trace(plies).value_or(std::vector<Move>{});
}

MateAudit audit_refutation(MateSearch& search, std::uint16_t stamp, std::size_t queue_bytes) {
  return MateAuditor(search, stamp, queue_bytes).run();
}

}  // namespace yueqi::xiangqi
