#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <cstring>
#include <span>
#include <utility>

#include "engine/xiangqi/board/tables.h"
#include "engine/xiangqi/board/types.h"

namespace yueqi::xiangqi {

// The pieces and the side to move, without history. Get a checked one from parse_fen() or build_position().
class Position {
 public:
  Side side_to_move() const { return side_; }
  std::uint64_t key() const { return key_; }
  Piece at(Square square) const { return board_[index(square)]; }
  bool is_empty(Square square) const { return at(square) == Piece::none; }
  // Square::none for a piece that is off the board.
  Square square_of(Piece piece) const { return squares_[index(piece)]; }
  // By piece number less 16.
  std::span<const Square, 32> squares() const { return std::span(squares_).last<32>(); }
  // One side's, as a vector of sixteen bytes.
  template <typename Vector>
  Vector squares(Side side) const {
    static_assert(sizeof(Vector) == 16);
    Vector squares;
    std::memcpy(&squares, &squares_[16 + 16 * index(side)], sizeof squares);
    return squares;
  }
  Square king(Side side) const { return square_of(make_piece(side, Kind::king)); }
  PieceSet pieces() const { return pieces_; }
  PieceSet pieces(Side side) const { return pieces_ & set_of(side); }
  PieceSet pieces(Side side, Kind kind) const { return pieces_ & set_of(side, kind); }
  unsigned row_bits(int row) const { return rank_bits_[row]; }
  unsigned rank_bits(Square square) const { return row_bits(row_of(square)); }
  unsigned file_bits(Square square) const { return file_bits_[column_of(square)]; }
  Rays rays(Square square) const { return rays_from(square, rank_bits(square), file_bits(square)); }

  void put(Piece piece, Square square) {
    board_[index(square)] = piece;
    squares_[index(piece)] = square;
    pieces_ |= set_of(piece);
    key_ ^= key_of(piece, square);
    toggle(square);
  }

  // The piece must be on the board.
  void lift(Piece piece) {
    const Square square = std::exchange(squares_[index(piece)], Square::none);
    board_[index(square)] = Piece::none;
    pieces_ ^= set_of(piece);
    key_ ^= key_of(piece, square);
    toggle(square);
  }

  // Returns the captured piece, or Piece::none.
  Piece make(Move move) {
    const Piece mover = at(move.from());
    const Piece captured = at(move.to());
    key_ = key_after(move);
    if (captured != Piece::none) {
      squares_[index(captured)] = Square::none;
      pieces_ ^= set_of(captured);
    } else {
      toggle(move.to());
    }
    toggle(move.from());
    board_[index(move.from())] = Piece::none;
    board_[index(move.to())] = mover;
    squares_[index(mover)] = move.to();
    side_ = ~side_;
    assert(is_consistent());
    return captured;
  }

  void unmake(Move move, Piece captured) {
    const Piece mover = at(move.to());
    if (captured != Piece::none) {
      squares_[index(captured)] = move.to();
      pieces_ ^= set_of(captured);
    } else {
      toggle(move.to());
    }
    toggle(move.from());
    board_[index(move.from())] = mover;
    board_[index(move.to())] = captured;
    squares_[index(mover)] = move.from();
    side_ = ~side_;
    key_ = key_after(move);
  }

  void pass() {
    side_ = ~side_;
    key_ ^= tables.black_key;
  }

  std::uint64_t key_after(Move move) const {
    const Piece mover = at(move.from());
    const Piece captured = at(move.to());
    const std::uint64_t key = key_ ^ tables.black_key ^ key_of(mover, move.from()) ^ key_of(mover, move.to());
    return captured == Piece::none ? key : key ^ key_of(captured, move.to());
  }

  static std::uint64_t key_of(Piece piece, Square square) { return tables.keys[type_of(piece)][index(square)]; }

  // Whether the key, the piece lists and the occupancy bits agree with the board.
  bool is_consistent() const;

 private:
  void toggle(Square square) {
    rank_bits_[row_of(square)] ^= bit_in_rank(square);
    file_bits_[column_of(square)] ^= bit_in_file(square);
  }

  std::array<Piece, 256> board_{};
  std::array<Square, 48> squares_{};
  std::array<std::uint16_t, 16> rank_bits_{};
  std::array<std::uint16_t, 16> file_bits_{};
  PieceSet pieces_ = 0;
  std::uint64_t key_ = 0;
  Side side_ = Side::red;
};

}  // namespace yueqi::xiangqi
