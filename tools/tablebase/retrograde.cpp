#include "tools/tablebase/retrograde.h"

#include <algorithm>

#include "engine/base/error.h"

namespace yueqi::xiangqi::tablebase {

Retrograde::Retrograde(const Rows& rows, const Captures& captures, ThreadPool& pool, Listener listener)
    : rows_(rows), captures_(captures), pool_(pool), listener_(std::move(listener)), width_(rows.layout().width()) {
  const std::uint64_t count = rows.layout().rows();
  for (SideState& state : sides_) {
    state.won = RowSets(count);
    state.lost = RowSets(count);
    state.codes.allocate(count, width_);
    state.next_capture.resize(count);
    for (auto& bits : state.stale) bits = std::vector<std::atomic<std::uint64_t>>((count + 63) / 64);
  }
}

void Retrograde::make_room_for(int code) {
  constexpr int highest_code = 0x7FFF;
  if (code > highest_code) fail("{} has distances over {}", rows_.layout().material().name(), highest_code);
  if (code < 256 && !codes(Side::red).is_wide()) return;
  for (SideState& state : sides_) state.codes.widen();
  listener_.extra_memory(codes(Side::red).extra_bytes() + codes(Side::black).extra_bytes());
}

void Retrograde::start(Metric metric) {
  ply_ = last_capture_ = 0;
  last_decision_ = -1;
  forbidden_.clear();
  for (SideState& state : sides_) {
    state.longest_win = 0;
    state.codes.narrow();
  }
  if (metric == Metric::mate) make_room_for(captures_.highest_code());
  listener_.progress(0);
  for_each_row(pool_, rows_.layout().rows(), [&](std::uint64_t row) { start_row(row, metric); });
  for_each_row(pool_, rows_.layout().rows(), [&](std::uint64_t row) {
    for (const Side side : both_sides) examine(side, row);
  });
}

void Retrograde::start_row(std::uint64_t row, Metric metric) {
  const Men men = rows_.layout().men_in(row);
  const Points occupied = occupied_by(men);
  const Points free = size_of(occupied) == men.size() ? rows_.board() & ~occupied : 0;
  for (const Side side : both_sides) {
    SideState& state = sides_[index(side)];
    const Points legal = free == 0 ? 0 : free & ~Geometry::get().checks(men, occupied, ~side, rows_.layout().runner());
    state.won.set(row, whole_board & ~legal);
    state.lost.set(row, 0);
    state.next_capture[row] = 0;
    std::fill_n(state.codes.low_bytes(row), width_, 0);
    if (legal == 0) continue;

    const BestCaptures best = captures_.best(men, occupied, side, legal);
    Code first = 0xFFFF;
    Code last = 0;
    for_each_point(best.points(), [&](int point) {
      Code code = best[point];
      if (code != drawing_capture) {
        if (metric == Metric::conversion) code = is_loss(code) ? 3 : 2;
        first = std::min(first, code);
        last = std::max(last, code);
      }
      state.codes.set(row, rows_.slot(point), code);
    });
    if (last == 0) continue;
    state.next_capture[row] = first;
    raise_to(last_capture_, last - 1);
  }
}

// A ply of wins reads only losses, and the reverse, so no thread writes what another reads.
void Retrograde::propagate(ForbiddenMoves forbidden) {
  forbidden_ = std::move(forbidden);
  std::ranges::sort(forbidden_);
  has_forbidden_.assign(rows_.layout().rows(), false);
  for (const ForbiddenMove move : forbidden_) {
    // With no other move, the position is lost at the first ply of losses after the mates.
    const std::uint64_t row = move.from().row;
    has_forbidden_[row] = true;
    sides_[index(move.side())].stale[0][row / 64] |= std::uint64_t{1} << (row % 64);
  }
  while (ply_ <= std::max<int>(last_decision_, last_capture_) || (ply_ < 2 && !forbidden_.empty())) {
    ++ply_;
    make_room_for(ply_ + 1);
    listener_.progress(ply_);
    for_each_chunk(pool_, rows_.layout().rows(), rows_per_chunk, [&](std::uint64_t begin, std::uint64_t end) {
      for (const Side side : both_sides) sweep(side, begin, end);
    });
  }
}

void Retrograde::sweep(Side side, std::uint64_t begin, std::uint64_t end) {
  SideState& state = sides_[index(side)];
  const bool captures_to_come = ply_ <= last_capture_;
  const Code due = ply_ + 1;
  for (std::uint64_t first = begin; first < end; first += 64) {
    auto& word = state.stale[ply_ % 2][first / 64];
    std::uint64_t bits = word.load(std::memory_order_relaxed);
    if (bits != 0) word.store(0, std::memory_order_relaxed);
    if (captures_to_come) {
      const Code* next = &state.next_capture[first];
      const int count = static_cast<int>(std::min<std::uint64_t>(64, end - first));
      // A loop of fixed length without branches becomes vector code.
      Code any = count < 64;
      if (count == 64) {
        for (int at = 0; at < 64; ++at) any |= next[at] == due;
      }
      for (int at = 0; any != 0 && at < count; ++at) bits |= std::uint64_t{next[at] == due} << at;
    }
    for (; bits != 0; bits &= bits - 1) examine(side, first + std::countr_zero(bits));
  }
}

void Retrograde::examine(Side side, std::uint64_t number) {
  const Points undecided = open(side, number);
  if (undecided == 0) return;
  SideState& state = sides_[index(side)];
  const SideState& other = sides_[index(~side)];
  const Rows::Row row = rows_.decode(number);
  const Code now = ply_ + 1;

  Points decided = 0;
  if (is_loss(now)) {
    const Points board = rows_.board();
    Points saved =
        rows_.moving_into(row, side, undecided, [&](std::uint64_t next) { return board & ~other.won[next]; });
    if (!forbidden_.empty() && has_forbidden_[number]) saved ^= saved_only_by_forbidden(side, row, saved);
    for_each_point(undecided & ~saved, [&](int point) {
      const Code capture = state.codes.get(number, rows_.slot(point));
      if (capture == 0 || (capture != drawing_capture && is_loss(capture) && capture <= now)) decided |= only(point);
    });
  } else {
    decided = rows_.moving_into(row, side, undecided, [&](std::uint64_t next) { return other.lost[next]; });
  }
  if (state.next_capture[number] == now) {
    Code next = 0xFFFF;
    for_each_point(undecided & ~decided, [&](int point) {
      const Code capture = state.codes.get(number, rows_.slot(point));
      if (capture == now && !is_loss(now)) decided |= only(point);
      next = std::min<Code>(next, capture > now ? capture : 0xFFFF);
    });
    state.next_capture[number] = next == 0xFFFF ? 0 : next;
  }
  if (decided != 0) decide(side, row, decided);
}

void Retrograde::decide(Side side, const Rows::Row& row, Points points) {
  SideState& state = sides_[index(side)];
  const Code now = ply_ + 1;
  RowSets& sets = is_loss(now) ? state.lost : state.won;
  sets.set(row.number, sets[row.number] | points);
  if (!state.codes.is_wide()) {
    std::uint8_t* codes = state.codes.low_bytes(row.number);
    for_each_point(points, [&rows = rows_, codes, now](int point) { codes[rows.slot(point)] = now; });
  } else {
    for_each_point(points, [&](int point) { state.codes.set(row.number, rows_.slot(point), now); });
  }
  raise_to(last_decision_, ply_);
  if (!is_loss(now)) raise_to(state.longest_win, ply_);

  std::atomic<std::uint64_t>* stale = sides_[index(~side)].stale[now % 2].data();
  rows_.for_each_predecessor(row, ~side, [stale](std::uint64_t earlier) {
    const std::uint64_t bit = std::uint64_t{1} << (earlier % 64);
    std::atomic<std::uint64_t>& word = stale[earlier / 64];
    if ((word.load(std::memory_order_relaxed) & bit) == 0) word.fetch_or(bit, std::memory_order_relaxed);
  });
}

Points Retrograde::saved_only_by_forbidden(Side side, const Rows::Row& row, Points saved) const {
  auto next = std::ranges::lower_bound(forbidden_, ForbiddenMove(side, {row.number, 0}, 0));
  const auto end = std::ranges::lower_bound(forbidden_, ForbiddenMove(side, {row.number, point_count}, 0));
  Points doomed = 0;
  while (next != end) {
    const int point = next->from().point;
    const auto first = next;
    next = std::find_if(first, end, [&](ForbiddenMove move) { return move.from().point != point; });
    if (!has(saved, point)) continue;
    int ordinal = 0;
    bool has_exit = false;
    rows_.for_each_child(row, point, side, [&](Entry child) {
      has_exit = has_exit || (!has(won(~side, child.row), child.point) &&
                              std::ranges::find(first, next, ordinal, &ForbiddenMove::ordinal) == next);
      ++ordinal;
    });
    if (!has_exit) doomed |= only(point);
  }
  return doomed;
}

int Retrograde::lose(const ForbiddenMoves& forbidden) {
  ply_ = std::max<int>(last_decision_, 0) / 2 * 2 + 2;
  make_room_for(ply_ + 1);
  for (const ForbiddenMove move : forbidden)
    decide(move.side(), rows_.decode(move.from().row), only(move.from().point));
  return ply_;
}

}  // namespace yueqi::xiangqi::tablebase
