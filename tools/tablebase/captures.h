// What captures are worth, from the smaller tables that they lead to.
#pragma once

#include <array>

#include "engine/xiangqi/tablebase/block_cache.h"
#include "engine/xiangqi/tablebase/table_folder.h"
#include "tools/tablebase/geometry.h"

namespace yueqi::xiangqi::tablebase {

// The best capture of a position is a code like an entry's. No capture is mated at once, which frees this code.
constexpr Code drawing_capture = 1;

// The best capture of each position in a row.
class BestCaptures {
 public:
  Points points() const { return points_; }
  // For one of points().
  Code operator[](int point) const {
    return ranks_[point] > draw_rank    ? 0xFFFF - ranks_[point]
           : ranks_[point] == draw_rank ? drawing_capture
                                        : ranks_[point];
  }

  // `after` is the distance to mate that the capture leads to.
  void add(Points points, Code after) {
    const Code rank = after == 0 ? draw_rank : is_loss(after) ? 0xFFFF - (after + 1) : after + 1;
    for_each_point(points & points_, [&](int point) { ranks_[point] = std::max(ranks_[point], rank); });
    for_each_point(points & ~points_, [&](int point) { ranks_[point] = rank; });
    points_ |= points;
  }

 private:
  // Slower losses rank higher, and so do quicker wins.
  static constexpr Code draw_rank = 0x8000;

  Points points_ = 0;
  std::array<Code, point_count> ranks_;
};

class Captures {
 public:
  // Throws Error if a smaller table is missing.
  Captures(const Layout& layout, const TableFolder& folder, const BlockCache& cache);

  bool uses_rule() const { return uses_rule_; }
  // No capture's code is higher.
  int highest_code() const { return highest_code_; }

  // For `side`'s captures in the `legal` positions of the row with these men. Throws Error at a damaged table.
  BestCaptures best(const Men& men, Points occupied, Side side, Points legal) const;

 private:
  struct Smaller {
    const Table* table = nullptr;  // none if all of it is drawn
    bool swap = false;
    bool same_runner = false;
  };

  const Smaller& without(Side side, Kind kind) const { return smaller_[index(side)][index(kind)]; }
  void read(const Smaller& smaller, Side to_move, const Spot& spot, std::span<Code> codes) const;
  Code code_of(const Smaller& smaller, const Men& men, Side to_move) const;

  void add_by_runner(const Men& men, Points occupied, int victim, Points legal, BestCaptures& best) const;
  void add_of_runner(const Men& men, Points occupied, int taker, Points legal, BestCaptures& best) const;
  void add_of_other(const Men& men, Points occupied, int taker, int victim, Points allowed, BestCaptures& best) const;

  const Geometry& geometry_ = Geometry::get();
  const BlockCache& cache_;
  Kind runner_;
  std::array<std::array<Smaller, kind_count>, 2> smaller_{};
  bool uses_rule_ = false;
  int highest_code_ = 0;
};

}  // namespace yueqi::xiangqi::tablebase
