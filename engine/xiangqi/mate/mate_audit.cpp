#include "engine/xiangqi/mate/mate_audit.h"

#include <algorithm>
#include <deque>

namespace yueqi::xiangqi {
namespace {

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

MateAudit audit_refutation(MateSearch& search, std::uint16_t stamp, std::size_t queue_bytes) {
  return MateAuditor(search, stamp, queue_bytes).run();
}

}  // namespace yueqi::xiangqi
