// Precomputed geometry and hash keys.
#pragma once

#include <array>
#include <cstdint>

#include "engine/xiangqi/board/types.h"

namespace yueqi::xiangqi {

// Where a short mover can go from one square, and the leg or eye that must be empty (Square::none if it has none).
struct Steps {
  struct Step {
    Square to;
    Square leg;
  };
  std::array<Step, 8> list;
  std::uint8_t count;

  constexpr const Step* begin() const { return list.data(); }
  constexpr const Step* end() const { return list.data() + count; }
};

// Along one rank or file, in both directions: the steps (modulo 256) to the first occupied square, which a rook
// hits, and to the second, which a cannon hits. Where there is none, the step leads into the empty margin.
struct LineHits {
  std::array<std::uint8_t, 2> first;
  std::array<std::uint8_t, 2> second;
};

// The same as squares, for all four directions.
struct Rays {
  static constexpr std::array<int, 4> steps{-1, 1, -16, 16};
  std::array<Square, 4> first;
  std::array<Square, 4> second;
};

// Where a square lies from a king, as bits. Lines are numbered as Rays::steps, and legs as the diagonals.
struct Bearing {
  static constexpr unsigned lines = 0xF;
  static constexpr unsigned legs = 0xF0;    // beside the king, where a knight's check may be blocked
  static constexpr unsigned jumps = 0xF00;  // a knight's move away, with that leg
};

// A placement is a side's kind of piece on a square where it may stand. Red's come first.
constexpr int placement_count = 2 * (9 + 5 + 7 + 3 * point_count + 55);

struct Tables {
  std::array<Steps, 256> king, advisor, bishop, knight;
  std::array<std::array<Steps, 256>, 2> pawn;
  // By file and the rank's occupancy; by row less 3 and the file's occupancy.
  std::array<std::array<LineHits, 1 << file_count>, file_count> along_rank;
  std::array<std::array<LineHits, 1 << rank_count>, rank_count> along_file;
  // By 256 + to - from: the step to a knight's leg, or 0 if that is no knight's move.
  std::array<std::int8_t, 512> knight_leg;
  // By 256 + square - king: the square's Bearing to the king.
  std::array<std::uint16_t, 512> bearings;
  std::array<std::array<std::uint64_t, 256>, type_count> keys;
  std::uint64_t black_key;
  std::array<std::array<std::uint16_t, 256>, type_count> placements;
};

extern const Tables tables;

inline const Steps& steps_of(Kind kind, Side side, Square from) {
  switch (kind) {
    case Kind::king: return tables.king[index(from)];
    case Kind::advisor: return tables.advisor[index(from)];
    case Kind::bishop: return tables.bishop[index(from)];
    case Kind::knight: return tables.knight[index(from)];
    default: return tables.pawn[index(side)][index(from)];
  }
}

// placement_count where no such piece may stand.
inline int placement_of(Piece piece, Square square) { return tables.placements[type_of(piece)][index(square)]; }

inline int knight_leg(Square from, Square to) { return tables.knight_leg[256 + (to - from)]; }

constexpr unsigned bit_in_rank(Square square) { return 1U << column_of(square) >> 3; }
constexpr unsigned bit_in_file(Square square) { return 1U << row_of(square) >> 3; }

inline const LineHits& hits_along_rank(Square square, unsigned rank_bits) {
  return tables.along_rank[static_cast<std::size_t>(column_of(square)) - 3][rank_bits];
}
inline const LineHits& hits_along_file(Square square, unsigned file_bits) {
  return tables.along_file[static_cast<std::size_t>(row_of(square)) - 3][file_bits];
}

inline Rays rays_from(Square square, unsigned rank_bits, unsigned file_bits) {
  const LineHits& across = hits_along_rank(square, rank_bits);
  const LineHits& along = hits_along_file(square, file_bits);
  return {{square + across.first[0], square + across.first[1], square + along.first[0], square + along.first[1]},
          {square + across.second[0], square + across.second[1], square + along.second[0], square + along.second[1]}};
}

}  // namespace yueqi::xiangqi
