#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "engine/checkers/rules/star.h"

namespace yueqi::checkers {

// Asked every few hundred microseconds of work; true ends the work.
using Interrupt = std::function<bool()>;

// The fewest moves that bring ten men into the bottom corner, for every way to place them on the 28 cells of the last
// seven rows without leaving those cells: 13,123,110 bytes. It grows outwards from the goal, a slice at a time, and
// takes no memory until it first does.
class RaceTable {
 public:
  static constexpr int full_radius = 15;

  // Every position of at most this many moves is known.
  int radius() const { return radius_; }
  // Goes on from where the last call was interrupted. Throws Error if the memory is refused.
  void grow(int wanted_radius, const Interrupt& interrupt);
  // How many positions are known to need this many moves.
  std::size_t count_at(int distance) const;

  // For ten men: nothing if one stands outside the table's cells, and `within` + 1 if they need more moves than
  // `within`, which must not exceed radius().
  std::optional<int> distance(const CellSet& men, int within) const;

 private:
  static constexpr int half_bits = 14;
  using Mask = std::uint32_t;  // a bit for each of the 28 cells

  struct Release {
    void operator()(std::uint8_t* memory) const;
  };

  void prepare();
  // Masks with ten bits, counted in ascending order.
  std::uint32_t rank(Mask mask) const {
    return high_ranks_[mask >> half_bits] + low_ranks_[mask & ((1 << half_bits) - 1)];
  }
  Mask mirrored(Mask mask) const;
  void expand_block(Mask high);
  void expand(Mask mask);

  std::unique_ptr<std::uint8_t[], Release> entries_;  // the distance + 1, or 0 while unknown
  std::vector<Cell> cells_;                           // by bit
  CellSet region_;
  ByCell<Mask> bits_;
  std::vector<std::uint32_t> high_ranks_;
  std::vector<std::uint16_t> low_ranks_;
  std::array<std::vector<std::uint16_t>, half_bits + 1> lows_;  // by their number of bits
  int radius_ = 0;
  Mask next_high_ = 0;  // where the growth of the next radius goes on
};

}  // namespace yueqi::checkers
