// Sets of points, one bit each. The generator treats a row's positions all at once, as the set of the runner's points.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "engine/xiangqi/tablebase/layout.h"

namespace yueqi::xiangqi::tablebase {

__extension__ using Points = unsigned __int128;

constexpr Points only(int point) { return Points{1} << point; }
constexpr bool has(Points points, int point) { return (points >> point & 1) != 0; }
constexpr std::uint64_t low_half(Points points) { return static_cast<std::uint64_t>(points); }
constexpr std::uint64_t high_half(Points points) { return static_cast<std::uint64_t>(points >> 64); }
constexpr int size_of(Points points) { return std::popcount(low_half(points)) + std::popcount(high_half(points)); }

constexpr Points whole_board = only(point_count) - 1;
constexpr Points far_half = whole_board & ~(only(45) - 1);

// Bit n of `files` stands for file n.
consteval Points on_files(unsigned files) {
  Points points = 0;
  for (int rank = 0; rank < rank_count; ++rank) points |= Points{files} << (file_count * rank);
  return points;
}

template <typename Visitor>
void for_each_point(Points points, const Visitor& visit) {
  for (std::uint64_t left = low_half(points); left != 0; left &= left - 1) visit(std::countr_zero(left));
  for (std::uint64_t left = high_half(points); left != 0; left &= left - 1) visit(64 + std::countr_zero(left));
}

constexpr Points mirror_image(Points points) {
  constexpr Points halves = on_files(0b000001111);
  constexpr Points pairs = on_files(0b001100011);
  constexpr Points singles = on_files(0b010100101);
  Points sides = (points & halves) << 5 | (points >> 5 & halves);
  sides = (sides & pairs) << 2 | (sides >> 2 & pairs);
  return (sides & singles) << 1 | (sides >> 1 & singles) | (points & on_files(0b000010000));
}

// The points from which a Red attacker has a move without capture to one of `targets`, which must be empty.
inline Points origins_of(Kind kind, Points targets, Points empty) {
  const auto left = [](Points points) { return points >> 1 & on_files(0b011111111); };
  const auto right = [](Points points) { return points << 1 & on_files(0b111111110); };
  if (kind == Kind::pawn) return targets >> file_count | ((left(targets) | right(targets)) & far_half);
  if (kind == Kind::knight) {
    const Points west = left(targets);
    const Points east = right(targets);
    const auto above_or_below = [](Points points) { return points << file_count | points >> file_count; };
    return ((west | east) << file_count & empty) << file_count | ((west | east) >> file_count & empty) >> file_count |
           left(above_or_below(west) & empty) | right(above_or_below(east) & empty);
  }
  // Each line doubles the distance that has been filled.
  const auto slide = [targets](Points open, const auto& shift) {
    Points reached = shift(targets, 1) & open;
    reached |= shift(reached, 1) & open;
    open &= shift(open, 1);
    reached |= shift(reached, 2) & open;
    open &= shift(open, 2);
    reached |= shift(reached, 4) & open;
    return reached | (shift(reached, 4) & open);
  };
  return slide(empty, [](Points points, int by) { return points << (file_count * by); }) |
         slide(empty, [](Points points, int by) { return points >> (file_count * by); }) |
         slide(empty & on_files(0b111111110), [](Points points, int by) { return points << by; }) |
         slide(empty & on_files(0b011111111), [](Points points, int by) { return points >> by; });
}

// One set for each row, in twelve bytes.
class RowSets {
 public:
  static constexpr int bytes_per_row = 12;

  RowSets() = default;
  explicit RowSets(std::uint64_t rows) : sets_(rows) {}

  Points operator[](std::uint64_t row) const { return Points{sets_[row].high} << 64 | sets_[row].low; }
  void set(std::uint64_t row, Points points) {
    sets_[row] = {low_half(points), static_cast<std::uint32_t>(high_half(points))};
  }

 private:
#pragma pack(push, 4)
  struct Packed {
    std::uint64_t low;
    std::uint32_t high;
  };
#pragma pack(pop)
  static_assert(sizeof(Packed) == bytes_per_row);

  std::vector<Packed> sets_;
};

}  // namespace yueqi::xiangqi::tablebase
