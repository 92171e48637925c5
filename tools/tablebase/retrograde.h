// Works backwards from mates and captures, one ply at a time, for one metric.
#pragma once

#include <atomic>
#include <functional>
#include <span>
#include <vector>

#include "tools/tablebase/captures.h"
#include "tools/tablebase/parallel.h"
#include "tools/tablebase/rows.h"

namespace yueqi::xiangqi::tablebase {

// A position of the table, without the side to move.
struct Entry {
  std::uint64_t row;
  int point;
};

// A position that is lost because all its moves that do not lose are a perpetual check or chase.
struct ForbiddenLoss {
  Side side;
  Entry entry;
  std::vector<Entry> exits;  // after its other quiet moves
};

// The codes of one side to move, by row and slot. They take a second byte only once they need it.
struct Codes {
  // Lets whole words be read at the last row.
  static constexpr int padding = 8;

  std::vector<std::uint8_t> low;
  std::vector<std::uint8_t> high;

  Code operator[](std::uint64_t at) const { return high.empty() ? low[at] : low[at] | high[at] << 8; }
  void set(std::uint64_t at, Code code) {
    low[at] = static_cast<std::uint8_t>(code);
    if (!high.empty()) high[at] = code >> 8;
  }
};

class Retrograde {
 public:
  struct Listener {
    std::function<void(int ply)> progress;
    // Called before the codes take their second byte. It may refuse by throwing.
    std::function<void()> widening;
  };

  static constexpr double bytes_per_row(int width) { return 2 * (width + 2 * RowSets::bytes_per_row + 2) + 0.5; }

  Retrograde(const Rows& rows, const Captures& captures, ThreadPool& pool, Listener listener);

  // Forgets everything, and finds the mates and the captures.
  void start(Metric metric);
  // Goes on until nothing more follows. Each of `forbidden` is lost as soon as its exits are.
  void propagate(std::vector<ForbiddenLoss> forbidden = {});
  // Makes these losses a step further away than all that is known, and returns that step.
  int lose(std::span<const ForbiddenLoss> losses);

  const Rows& rows() const { return rows_; }
  ThreadPool& pool() const { return pool_; }

  // Illegal positions count as won, since moving there is no use either. Their code is 0.
  Points won(Side side, std::uint64_t row) const { return sides_[index(side)].won[row]; }
  Points lost(Side side, std::uint64_t row) const { return sides_[index(side)].lost[row]; }
  Points open(Side side, std::uint64_t row) const { return rows_.board() & ~(won(side, row) | lost(side, row)); }
  // That of an open position is its best capture's, or 0.
  const Codes& codes(Side side) const { return sides_[index(side)].codes; }
  Code code(Side side, Entry entry) const { return codes(side)[cell(entry)]; }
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

  std::uint64_t cell(Entry entry) const { return entry.row * width_ + rows_.slot(entry.point); }
  void make_room_for(int code);
  void start_row(std::uint64_t row, Metric metric);
  void sweep(Side side, std::uint64_t begin, std::uint64_t end);
  void examine(Side side, std::uint64_t number);
  void decide(Side side, const Rows::Row& row, Points points);
  void lose_forbidden(std::vector<ForbiddenLoss>& forbidden);

  const Rows& rows_;
  const Captures& captures_;
  ThreadPool& pool_;
  Listener listener_;
  int width_;
  std::array<SideState, 2> sides_;
  int ply_ = 0;
  std::atomic<int> last_decision_ = 0;
  std::atomic<int> last_capture_ = 0;
};

}  // namespace yueqi::xiangqi::tablebase
