// Who attacks a square, checks, and whether a move is allowed.
#pragma once

#include "engine/xiangqi/board/position.h"

namespace yueqi::xiangqi {

inline PieceSet pieces_on(const Position& position, const std::array<Square, 4>& squares) {
  return set_of(position.at(squares[0])) | set_of(position.at(squares[1])) | set_of(position.at(squares[2])) |
         set_of(position.at(squares[3]));
}

// That side's pieces that could capture on `target`, pins and facing kings aside, were the pieces in `gone` off the
// board. The bits are those of the target's rank and file without those pieces.
PieceSet attackers_of(const Position& position, Side side, Square target, unsigned rank_bits, unsigned file_bits,
                      PieceSet gone);

inline PieceSet attackers_of(const Position& position, Side side, Square target) {
  return attackers_of(position, side, target, position.rank_bits(target), position.file_bits(target), 0);
}

// The pieces that check `side`'s king. A facing king is one.
PieceSet checkers_of(const Position& position, Side side);

// Whether `side`'s king would be in check after a move by either side, found without making the move.
bool in_check_after(const Position& position, Side side, Move move);

inline bool in_check(const Position& position) { return checkers_of(position, position.side_to_move()) != 0; }

// Tells which moves of the side to move give check. Built once per position, it clears most with two look-ups.
class CheckFinder {
 public:
  explicit CheckFinder(const Position& position) : king_(position.king(~position.side_to_move())) {
    const Side us = position.side_to_move();
    const auto bearings_of = [&](Kind kind) {
      return bearing(position.square_of(make_piece(us, kind, 0))) |
             bearing(position.square_of(make_piece(us, kind, 1)));
    };
    loaded_ = ((bearings_of(Kind::rook) | bearings_of(Kind::cannon) | bearing(position.king(us))) & Bearing::lines) |
              (bearings_of(Kind::knight) & Bearing::jumps) >> 4;
  }

  bool gives_check(const Position& position, Move move) const {
    constexpr unsigned lines = Bearing::lines;
    static constexpr std::array<std::uint16_t, 16> direct{lines,          0,     0,     0,     0,     Bearing::jumps,
                                                          Bearing::jumps, lines, lines, lines, lines, lines,
                                                          lines,          lines, lines, lines};
    const unsigned arriving = loaded_ | direct[index(position.at(move.from())) & 15];
    return ((bearing(move.from()) & loaded_) | (bearing(move.to()) & arriving)) != 0 &&
           in_check_after(position, ~position.side_to_move(), move);
  }

 private:
  unsigned bearing(Square square) const { return tables.bearings[256 + (square - king_)]; }

  Square king_;
  unsigned loaded_;  // the lines and legs on which a change may uncover a check or screen a cannon
};

inline bool gives_check(const Position& position, Move move) {
  return CheckFinder(position).gives_check(position, move);
}

// Whether the side to move has a piece that moves that way, whatever becomes of its king. Takes any 16-bit code.
bool is_pseudo_legal(const Position& position, Move move);

inline bool is_legal(const Position& position, Move move) {
  return is_pseudo_legal(position, move) && !in_check_after(position, position.side_to_move(), move);
}

// Tells legal moves from other pseudo-legal ones. Built once per position, it clears most moves with one bit test.
class KingGuard {
 public:
  KingGuard(const Position& position, bool checked);

  // The pieces whose moves need the full test.
  PieceSet doubted() const { return doubted_; }

  bool allows(const Position& position, Move move) const {
    return !is_in(position.at(move.from()), doubted_) || !in_check_after(position, position.side_to_move(), move);
  }

 private:
  PieceSet doubted_;
};

// In check, rules out most moves that cannot answer it. The rest still need the full test.
class EvasionFilter {
 public:
  explicit EvasionFilter(const Position& position);

  bool may_evade(Move move) const {
    const unsigned reaches_target = targets_[row_of(move.to())] >> column_of(move.to()) & 1U;
    return reaches_target + (move.from() == king_) + (move.from() == screen_) != 0;
  }

 private:
  void add_target(Square square) { targets_[row_of(square)] |= 1 << column_of(square); }

  Square king_;
  Square screen_ = Square::none;             // a checking cannon's
  std::array<std::uint16_t, 16> targets_{};  // one checker's square and the squares that block it, by row
};

}  // namespace yueqi::xiangqi
