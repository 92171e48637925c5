#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

namespace yueqi::xiangqi {

constexpr int file_count = 9;
constexpr int rank_count = 10;
constexpr int point_count = file_count * rank_count;
constexpr int kind_count = 7;

enum class Side : std::uint8_t { red, black };
enum class Kind : std::uint8_t { king, advisor, bishop, knight, rook, cannon, pawn };

// A cell of the 16x16 array: 16 * (12 - rank) + file + 3. The margin around the board is always empty.
enum class Square : std::uint8_t { none };

// A piece's identity. Red has 16 to 31 and Black 32 to 47, each as king, 2 advisors, 2 bishops, 2 knights, 2 rooks,
// 2 cannons and 5 pawns.
enum class Piece : std::uint8_t { none };

// Bit n stands for piece n.
using PieceSet = std::uint64_t;

constexpr int index(Side side) { return static_cast<int>(side); }
constexpr int index(Kind kind) { return static_cast<int>(kind); }
constexpr int index(Square square) { return static_cast<int>(square); }
constexpr int index(Piece piece) { return static_cast<int>(piece); }

constexpr std::array<Side, 2> both_sides{Side::red, Side::black};
constexpr Side operator~(Side side) { return static_cast<Side>(index(side) ^ 1); }
constexpr std::string_view name_of(Side side) { return side == Side::red ? "Red" : "Black"; }
constexpr std::string_view name_of(Kind kind) {
  return std::array{"king", "advisor", "bishop", "knight", "rook", "cannon", "pawn"}[index(kind)];
}

// Squares.

constexpr Square make_square(int file, int rank) { return static_cast<Square>(16 * (12 - rank) + file + 3); }
constexpr Square operator+(Square square, int step) { return static_cast<Square>(index(square) + step); }
constexpr int operator-(Square to, Square from) { return index(to) - index(from); }
constexpr int column_of(Square square) { return index(square) & 15; }
constexpr int row_of(Square square) { return index(square) >> 4; }
constexpr int file_of(Square square) { return column_of(square) - 3; }
constexpr int rank_of(Square square) { return 12 - row_of(square); }
// The rank as counted from `side`'s own back rank.
constexpr int rank_for(Side side, Square square) { return side == Side::red ? rank_of(square) : 9 - rank_of(square); }
// Points number the board densely, from 0 at a0 to 89 at i9.
constexpr int point_of(Square square) { return rank_of(square) * file_count + file_of(square); }
constexpr Square square_at(int point) { return make_square(point % file_count, point / file_count); }
constexpr Square mirrored(Square square) { return static_cast<Square>(index(square) + 14 - 2 * column_of(square)); }
constexpr Square flipped(Square square) { return static_cast<Square>(index(square) ^ 0xF0); }
constexpr int forward(Side side) { return side == Side::red ? -16 : 16; }

constexpr bool on_board(Square square) {
  return file_of(square) >= 0 && file_of(square) < file_count && rank_of(square) >= 0 && rank_of(square) < rank_count;
}
constexpr bool on_own_half(Side side, Square square) { return (index(square) >> 7) != index(side); }
constexpr bool in_palace(Side side, Square square) {
  return on_board(square) && file_of(square) >= 3 && file_of(square) <= 5 && rank_for(side, square) <= 2;
}

// Whether a game can bring such a piece to that square.
constexpr bool may_stand_on(Side side, Kind kind, Square square) {
  if (!on_board(square)) return false;
  const int file = file_of(square);
  const int rank = rank_for(side, square);
  switch (kind) {
    case Kind::king: return in_palace(side, square);
    case Kind::advisor: return in_palace(side, square) && (file + rank) % 2 == 1;
    case Kind::bishop: return rank <= 4 && rank % 2 == 0 && (file + rank) % 4 == 2;
    case Kind::pawn: return rank >= 5 || (rank >= 3 && file % 2 == 0);
    default: return true;
  }
}

// Pieces.

constexpr std::array<int, kind_count> pieces_of_kind{1, 2, 2, 2, 2, 2, 5};

constexpr Piece make_piece(Side side, Kind kind, int ordinal = 0) {
  return static_cast<Piece>(16 + 16 * index(side) + (kind == Kind::king ? 0 : 2 * index(kind) - 1) + ordinal);
}
constexpr Side side_of(Piece piece) { return static_cast<Side>(index(piece) >> 5); }
constexpr Kind kind_of(Piece piece) { return static_cast<Kind>(0x6666655443322110 >> (4 * (index(piece) & 15)) & 15); }
// The other side's piece of the same number.
constexpr Piece counterpart(Piece piece) { return static_cast<Piece>(index(piece) ^ 48); }
// False for an empty square.
constexpr bool belongs_to(Piece piece, Side side) { return (index(piece) & (16 << index(side))) != 0; }
// Side and kind in one number, 0 to 13.
inline constexpr std::array<std::uint8_t, 48> piece_types = [] {
  std::array<std::uint8_t, 48> types{};
  for (int piece = 16; piece < 48; ++piece) types[piece] = piece / 32 * kind_count + index(kind_of(Piece(piece)));
  return types;
}();
constexpr int type_of(Piece piece) { return piece_types[index(piece)]; }
constexpr int type_count = 2 * kind_count;

constexpr PieceSet set_of(Piece piece) { return PieceSet{1} << index(piece); }
constexpr PieceSet set_of(Side side) { return PieceSet{0xFFFF0000} << (16 * index(side)); }
constexpr PieceSet set_of(Side side, Kind kind) {
  return ((PieceSet{1} << pieces_of_kind[index(kind)]) - 1) << index(make_piece(side, kind));
}
constexpr PieceSet set_of(Kind kind) { return set_of(Side::red, kind) | set_of(Side::black, kind); }
constexpr PieceSet major_pieces = set_of(Kind::knight) | set_of(Kind::rook) | set_of(Kind::cannon);
constexpr PieceSet attacking_pieces = major_pieces | set_of(Kind::pawn);
constexpr bool is_in(Piece piece, PieceSet set) { return (set >> index(piece) & 1) != 0; }

constexpr Piece pop_piece(PieceSet& set) {
  const auto piece = static_cast<Piece>(std::countr_zero(set));
  set &= set - 1;
  return piece;
}

// std::popcount is a library call on the oldest x86-64, which is what the executable is built for.
constexpr int count_of(PieceSet set) {
  auto bits = static_cast<std::uint32_t>(set >> 16);
  bits -= bits >> 1 & 0x55555555;
  bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
  return static_cast<int>(((bits + (bits >> 4)) & 0x0F0F0F0F) * 0x01010101 >> 24);
}

class Move {
 public:
  // Trivial, so that move lists cost nothing to create. `Move{}` is no move.
  Move() = default;
  constexpr Move(Square from, Square to) : code_(static_cast<std::uint16_t>(index(from) << 8 | index(to))) {}
  static constexpr Move from_code(std::uint16_t code) { return {Square(code >> 8), Square(code & 255)}; }

  constexpr Square from() const { return static_cast<Square>(code_ >> 8); }
  constexpr Square to() const { return static_cast<Square>(code_ & 255); }
  constexpr std::uint16_t code() const { return code_; }
  constexpr explicit operator bool() const { return code_ != 0; }
  constexpr bool operator==(const Move&) const = default;

 private:
  std::uint16_t code_;
};

constexpr Move mirrored(Move move) { return {mirrored(move.from()), mirrored(move.to())}; }
constexpr Move flipped(Move move) { return {flipped(move.from()), flipped(move.to())}; }

}  // namespace yueqi::xiangqi
