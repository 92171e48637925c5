// Sets of the board's points, for questions about everything that a side attacks.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "engine/xiangqi/board/tables.h"

namespace yueqi::xiangqi {

// One word for Black's half of the board and one for Red's, each with its points in the order of their squares.
using Bitboard = std::uint64_t __attribute__((vector_size(16)));

struct alignas(64) BitboardTables {
  using Words = std::array<std::uint64_t, 2>;
  using BySquare = std::array<Words, 256>;
  // By point, and by which of four neighbours are taken. Those of Rays::steps or `diagonals` have bits 0, 2, 1 and 3.
  using ByNeighbours = std::array<std::array<Words, 16>, point_count>;

  BySquare single;
  BySquare up_to;  // the points whose squares are no greater
  std::array<Words, 16> columns;
  BySquare king, advisor;
  std::array<BySquare, 2> pawn;
  // Where a knight and a bishop reach from a point, and from where a knight reaches it.
  ByNeighbours knight, bishop, knight_origins;
  std::array<std::uint8_t, 256> point;
  std::array<std::uint8_t, 256> bit;

  static constexpr std::array<int, 4> diagonals{-17, -15, 15, 17};
};

extern const BitboardTables bitboard_tables;

inline Bitboard points(const BitboardTables::Words& words) { return std::bit_cast<Bitboard>(words); }
inline Bitboard points(Square square) { return points(bitboard_tables.single[index(square)]); }

inline bool contains(const Bitboard& set, Square square) {
  return (set[index(square) >> 7] >> bitboard_tables.bit[index(square)] & 1) != 0;
}

inline int count_of(Bitboard set) { return std::popcount(set[0]) + std::popcount(set[1]); }

}  // namespace yueqi::xiangqi
