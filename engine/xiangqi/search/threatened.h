#pragma once

#include "engine/xiangqi/board/attack_map.h"

namespace yueqi::xiangqi {

// Where the pieces of the side to move are attacked.
class Threatened {
 public:
  // Safe, attacked, or attacked by a piece that is worth less.
  static constexpr int levels = 3;

  // `known` are the position's attacks, or null.
  void assess(const Position& position, const AttackMaps* known = nullptr) {
    const Side them = ~position.side_to_move();
    if (known != nullptr) return note((*known)[index(them)]);
    AttackMap theirs;
    theirs.survey(position, them);
    note(theirs);
  }

  int level(Piece piece, Square square) const {
    static constexpr std::array<std::uint8_t, 16> classes{0, 0, 0, 0, 0, 1, 1, 2, 2, 1, 1};
    return contains(attacked_, square) + contains(by_lesser_[classes[index(piece) & 15]], square);
  }

  // The levels that a move leaves and enters, in one number.
  static int passage(int left, int entered) { return levels * left + entered; }
  int passage(Piece piece, Move move) const { return passage(level(piece, move.from()), level(piece, move.to())); }

 private:
  void note(const AttackMap& theirs) {
    attacked_ = theirs.all;
    by_lesser_ = {Bitboard{}, theirs.by_less_than(Kind::knight), theirs.by_less_than(Kind::rook)};
  }

  Bitboard attacked_;
  std::array<Bitboard, 3> by_lesser_;  // for pawns and guards, for knights and cannons, for rooks
};

}  // namespace yueqi::xiangqi
