// Works backwards from mates and captures, one ply at a time, for one metric.
#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <vector>

#include "tools/tablebase/captures.h"
#include "tools/tablebase/codes.h"
#include "tools/tablebase/parallel.h"
#include "tools/tablebase/rows.h"

namespace yueqi::xiangqi::tablebase {

// A quiet move that would go on with a perpetual check or chase. They sort by row, side, point and ordinal.
class ForbiddenMove {
 public:
  // `ordinal` is the move's place in Rows::for_each_child().
  ForbiddenMove(Side side, Entry from, int ordinal)
      : bits_(from.row << 16 | index(side) << 15 | from.point << 8 | ordinal) {}

  Side side() const { return static_cast<Side>(bits_ >> 15 & 1); }
  Entry from() const { return {bits_ >> 16, static_cast<int>(bits_ >> 8 & 127)}; }
  int ordinal() const { return static_cast<int>(bits_ & 255); }
  auto operator<=>(const ForbiddenMove&) const = default;  // NOLINT(modernize-use-nullptr)

 private:
  std::uint64_t bits_;
};

// A deque, because a vector that grows needs three times its size.
using ForbiddenMoves = std::deque<ForbiddenMove>;

class Retrograde {
 public:
  struct Listener {
    std::function<void(int ply)> progress;
    // Told at each ply how many bytes the codes over 255 take. It may refuse by throwing.
    std::function<void(std::uint64_t)> extra_memory;
  };

  static constexpr double bytes_per_row(int width) { return 2 * (width + 2 * RowSets::bytes_per_row + 2) + 0.625; }

  Retrograde(const Rows& rows, const Captures& captures, ThreadPool& pool, Listener listener);

  // Forgets everything, and finds the mates and the captures.
  void start(Metric metric);
  // Goes on until nothing more follows, as if the `forbidden` moves were illegal.
  void propagate(ForbiddenMoves forbidden = {});
  // Makes the positions that have these moves losses, a step further away than all that is known. Returns that step.
  int lose(const ForbiddenMoves& forbidden);

  const Rows& rows() const { return rows_; }
  ThreadPool& pool() const { return pool_; }

  // Illegal positions count as won, since moving there is no use either. Their code is 0.
  Points won(Side side, std::uint64_t row) const { return sides_[index(side)].won[row]; }
  Points lost(Side side, std::uint64_t row) const { return sides_[index(side)].lost[row]; }
  Points open(Side side, std::uint64_t row) const { return rows_.board() & ~(won(side, row) | lost(side, row)); }
  // That of an open position is its best capture's, or 0.
  const Codes& codes(Side side) const { return sides_[index(side)].codes; }
  Code code(Side side, Entry entry) const { return codes(side).get(entry.row, rows_.slot(entry.point)); }
  int longest_win(Side side) const { return sides_[index(side)].longest_win; }
  // 0 if all is drawn.
  int highest_code() const { return last_decision_ + 1; }

 private:
  struct SideState {
    RowSets won;
    RowSets lost;
    Codes codes;
    std::vector<Code> next_capture;  // by row: the lowest code of a capture whose turn is still to come, or 0
    // By the ply's parity, a bit for each row with a child that was decided one ply earlier.
    std::array<std::vector<std::atomic<std::uint64_t>>, 2> stale;
    std::atomic<int> longest_win = 0;
  };

  void make_room_for(int code);
  void start_row(std::uint64_t row, Metric metric);
  void sweep(Side side, std::uint64_t begin, std::uint64_t end);
  void examine(Side side, std::uint64_t number);
  Points saved_only_by_forbidden(Side side, const Rows::Row& row, Points saved) const;
  void decide(Side side, const Rows::Row& row, Points points);

  const Rows& rows_;
  const Captures& captures_;
  ThreadPool& pool_;
  Listener listener_;
  int width_;
  std::array<SideState, 2> sides_;
  ForbiddenMoves forbidden_;
  std::vector<bool> has_forbidden_;  // by row
  int ply_ = 0;
  std::atomic<int> last_decision_ = 0;
  std::atomic<int> last_capture_ = 0;
};

}  // namespace yueqi::xiangqi::tablebase
