#pragma once

#include "engine/xiangqi/board/bitboard.h"
#include "engine/xiangqi/board/position.h"

namespace yueqi::xiangqi {

// Which of a point's four neighbours are taken, as BitboardTables numbers that.
[[gnu::always_inline]] inline unsigned straight_neighbours(const Position& position, Square square) {
  return (position.rank_bits(square) << 4 >> column_of(square) & 5) |
         (position.file_bits(square) << 5 >> row_of(square) & 10);
}
[[gnu::always_inline]] inline unsigned diagonal_neighbours(const Position& position, Square square) {
  const int row = row_of(square);
  return (position.row_bits(row - 1) << 4 >> column_of(square) & 5) |
         (position.row_bits(row + 1) << 5 >> column_of(square) & 10);
}

[[gnu::always_inline]] inline Bitboard points(const BitboardTables::ByNeighbours& table, Square square,
                                              unsigned neighbours) {
  return points(table[bitboard_tables.point[index(square)]][neighbours]);
}

// The same as Position::rays(), found by one vector addition.
struct Sight {
  // Along the rank and then along the file: both first hits, then both second hits.
  std::array<Square, 8> hits;

  Sight() = default;
  [[gnu::always_inline]] Sight(Square from, unsigned rank_bits, unsigned file_bits) {
    using Bytes = std::uint8_t __attribute__((vector_size(8)));
    const std::uint64_t across = std::bit_cast<std::uint32_t>(hits_along_rank(from, rank_bits));
    const std::uint64_t along = std::bit_cast<std::uint32_t>(hits_along_file(from, file_bits));
    const Bytes squares = std::bit_cast<Bytes>(across | along << 32) + static_cast<std::uint8_t>(from);
    hits = std::bit_cast<std::array<Square, 8>>(squares);
  }
  [[gnu::always_inline]] Sight(const Position& position, Square from)
      : Sight(from, position.rank_bits(from), position.file_bits(from)) {}

  // `depth` is 0 for the first piece on that one of Rays::steps, and 1 for the second.
  Square hit(int way, int depth) const { return hits[way + (way & 2) + 2 * depth]; }

  // The cross through `from` out to the four hits, which are in it if they are on the board.
  [[gnu::always_inline]] Bitboard cross(Square from, int depth) const {
    const auto run = [&](int way) {
      return points(bitboard_tables.up_to[index(hit(way + 1, depth))]) ^
             points(bitboard_tables.up_to[index(hit(way, depth)) - std::size_t{1}]);
    };
    return run(0) | (run(2) & points(bitboard_tables.columns[column_of(from)]));
  }
};

// The points on which one side could capture, pins aside. They include those where its own pieces stand.
struct AttackMap {
  static constexpr int major_count = 6;

  Bitboard occupied;
  Bitboard all;
  Bitboard twice;
  Bitboard by_king;
  Bitboard by_small;  // advisors, bishops and pawns
  // Two knights, two rooks and two cannons, in the order of their numbers.
  std::array<Bitboard, major_count> by_major;
  // Where each cannon could slide, with its own point and those that stop it.
  std::array<Bitboard, 2> cannon_slides;
  std::array<Sight, 4> sights;  // of the rooks and cannons; a captured one's hits are all Square::none
  // The pieces for whose kinds 1 + index(kind) has each bit.
  std::array<Bitboard, 3> kind_bits;

  [[gnu::always_inline]] void survey(const Position& position, Side side) {
    all = twice = by_small = Bitboard{};
    sights = {};
    std::array<Bitboard, kind_count> of_kind{};
    const auto square_of = [&](Kind kind, int ordinal) {
      const Square square = position.square_of(make_piece(side, kind, ordinal));
      of_kind[index(kind)] |= points(square);
      return square;
    };
    // The tables hold nothing for a captured piece's square.
    by_king = add(points(bitboard_tables.king[index(square_of(Kind::king, 0))]));
#pragma GCC unroll 5
    for (int ordinal = 0; ordinal < 5; ++ordinal) {
      by_small |= add(points(bitboard_tables.pawn[index(side)][index(square_of(Kind::pawn, ordinal))]));
    }
#pragma GCC unroll 2
    for (int ordinal = 0; ordinal < 2; ++ordinal) {
      by_small |= add(points(bitboard_tables.advisor[index(square_of(Kind::advisor, ordinal))]));
      by_major[ordinal] = by_major[2 + ordinal] = by_major[4 + ordinal] = cannon_slides[ordinal] = Bitboard{};
      if (const Square from = square_of(Kind::bishop, ordinal); from != Square::none) {
        by_small |= add(points(bitboard_tables.bishop, from, diagonal_neighbours(position, from)));
      }
      if (const Square from = square_of(Kind::knight, ordinal); from != Square::none) {
        by_major[ordinal] = add(points(bitboard_tables.knight, from, straight_neighbours(position, from)));
      }
      if (const Square from = square_of(Kind::rook, ordinal); from != Square::none) {
        sights[ordinal] = Sight(position, from);
        by_major[2 + ordinal] = add(sights[ordinal].cross(from, 0) ^ points(from));
      }
      if (const Square from = square_of(Kind::cannon, ordinal); from != Square::none) {
        sights[2 + ordinal] = Sight(position, from);
        cannon_slides[ordinal] = sights[2 + ordinal].cross(from, 0);
        by_major[4 + ordinal] = add(sights[2 + ordinal].cross(from, 1) ^ cannon_slides[ordinal]);
      }
    }
    const auto [king, advisors, bishops, knights, rooks, cannons, pawns] = of_kind;
    kind_bits = {king | bishops | rooks | pawns, advisors | bishops | cannons | pawns,
                 knights | rooks | cannons | pawns};
    occupied = kind_bits[0] | kind_bits[1] | knights;
  }

  // `kind` is a knight, rook or cannon.
  Bitboard by(Kind kind) const { return by_major[2 * index(kind) - 6] | by_major[2 * index(kind) - 5]; }
  // By the pieces worth less than such a major piece.
  Bitboard by_less_than(Kind kind) const {
    return kind == Kind::rook ? by_small | by(Kind::knight) | by(Kind::cannon) : by_small;
  }
  // A set that holds every piece that attacks one of the targets, and no major piece that does not.
  PieceSet attackers(Side side, Bitboard targets) const {
    const auto reaches = [&](Bitboard reached) -> unsigned {
      const Bitboard hit = reached & targets;
      return (hit[0] | hit[1]) != 0;
    };
    unsigned numbers = reaches(by_king) | reaches(by_small) * 0b11111'000000'1111'0;
#pragma GCC unroll 6
    for (int major = 0; major < major_count; ++major) numbers |= reaches(by_major[major]) << (5 + major);
    return PieceSet{numbers} << index(make_piece(side, Kind::king));
  }

 private:
  Bitboard add(Bitboard reached) {
    twice |= all & reached;
    all |= reached;
    return reached;
  }
};

using AttackMaps = std::array<AttackMap, 2>;  // by side

// The points from which a knight, a rook and a cannon would check the king on `king`.
[[gnu::always_inline]] inline std::array<Bitboard, 3> checking_points(const Position& position, Square king) {
  const Sight sight(position, king);
  const Bitboard lines = sight.cross(king, 0);
  return {points(bitboard_tables.knight_origins, king, diagonal_neighbours(position, king)), lines,
          lines ^ sight.cross(king, 1)};
}

}  // namespace yueqi::xiangqi
