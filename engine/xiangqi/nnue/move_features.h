// What the NNUE is told about a quiet move for its policy. Inference and training share this.
#pragma once

#include "engine/xiangqi/board/attack_map.h"
#include "engine/xiangqi/nnue/features.h"

namespace yueqi::xiangqi {

// A move's logit is the sum of two rows of weights times `inputs` of the second layer's inputs, and of two biases.
// These are their offsets in one array. Networks depend on this numbering.
struct MoveFeatures {
  static constexpr int inputs = 128;
  static constexpr int own_placements = placement_count / 2;
  static constexpr int standings = 16;
  static constexpr int first_step = 2 * own_placements * inputs;
  static constexpr int first_change = first_step + own_placements * point_count;
  static constexpr int weight_count = first_change + kind_count * standings * standings;

  int leaving;   // the row of the placement that it leaves
  int arriving;  // and of the one that it reaches
  int step;      // the bias for both together
  int change;    // and for the piece's kind with its standing before and after
};

// For the moves of one position. A piece's standing on a point is the danger there, and what it would attack from
// there. Both are judged with the piece still where it is.
class MoveDescriber {
 public:
  [[gnu::always_inline]] MoveDescriber(const Position& position, const AttackMaps& maps, Perspective perspective)
      : position_(position), perspective_(perspective) {
    const Side us = position.side_to_move();
    const AttackMap& ours = maps[index(us)];
    const AttackMap& theirs = maps[index(~us)];

    // By knight, rook and cannon.
    std::array<Bitboard, 3> aims{};
    std::array<Bitboard, 3> threats{};
    for (PieceSet left = position.pieces(~us) & major_pieces; left != 0;) {
      const Piece victim = pop_piece(left);
      const Square square = position.square_of(victim);
      const auto origins = checking_points(position, square);
      const bool is_loose = !contains(theirs.all, square);
      const bool is_rook = is_in(victim, set_of(Kind::rook));
      for (int by = 0; by < 3; ++by) {
        aims[by] |= origins[by];
        threats[by] |= origins[by] & -std::uint64_t{is_loose || (is_rook && by != 1)};
      }
    }
    const auto checks = checking_points(position, position.king(~us));
    const auto danger = [&](Kind kind, Bitboard by_lesser) {
      // A piece is itself one of those that reach its destination, unless it is a cannon.
      const Bitboard defended = kind == Kind::cannon ? ours.all : ours.twice;
      return std::pair(by_lesser | (theirs.all & defended), by_lesser | (theirs.all & ~defended));
    };
    const auto [small_low, small_high] = danger(Kind::pawn, Bitboard{});
    planes_[0] = {small_low, small_high, Bitboard{}, Bitboard{}};
    for (int by = 0; by < 3; ++by) {
      const Kind kind = Kind(index(Kind::knight) + by);
      const auto [low, high] = danger(kind, theirs.by_less_than(kind));
      planes_[1 + by] = {low, high, (aims[by] & ~threats[by]) | checks[by], threats[by] | checks[by]};
    }
  }

  [[gnu::always_inline]] MoveFeatures describe(Move move) {
    if (move.from() != from_) turn_to(move.from());
    const Square to = seen(move.to());
    return {leaving_, (MoveFeatures::own_placements + placement_of(as_red_, to)) * MoveFeatures::inputs,
            steps_ + bitboard_tables.point[index(to)], changes_ + standing(move.to())};
  }

 private:
  Square seen(Square square) const { return perspective_.square(square); }

  [[gnu::always_inline]] void turn_to(Square from) {
    static constexpr std::array<std::uint8_t, 16> planes_of_number{0, 0, 0, 0, 0, 1, 1, 2, 2, 3, 3};
    const int number = index(position_.at(from)) & 15;
    from_ = from;
    as_red_ = Piece(16 + number);
    mover_ = planes_of_number[number];
    const int placement = placement_of(as_red_, seen(from));
    leaving_ = placement * MoveFeatures::inputs;
    steps_ = MoveFeatures::first_step + placement * point_count;
    changes_ = MoveFeatures::first_change +
               (type_of(as_red_) * MoveFeatures::standings + standing(from)) * MoveFeatures::standings;
  }

  [[gnu::always_inline]] int standing(Square square) const {
    const auto& planes = planes_[mover_];
    return contains(planes[0], square) + 2 * contains(planes[1], square) + 4 * contains(planes[2], square) +
           8 * contains(planes[3], square);
  }

  const Position& position_;
  Perspective perspective_;
  // For small pieces, knights, rooks and cannons, the bits of a standing. The first two count up from safe through
  // attacked but defended, and loose, to attacked by a lesser piece. The others count up from nothing through aiming at
  // a major piece, and threatening to win one, to check.
  std::array<std::array<Bitboard, 4>, 4> planes_;

  Square from_ = Square::none;
  Piece as_red_ = Piece::none;
  int mover_ = 0;
  int leaving_ = 0;
  int steps_ = 0;
  int changes_ = 0;
};

}  // namespace yueqi::xiangqi
