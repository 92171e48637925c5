// What the classic evaluation sees in a position. Each finding is a call add(weight's index, how many times), so the
// search, `eval` and the tuner all share this one description.
#pragma once

#include <algorithm>
#include <cstdlib>

#include "engine/xiangqi/board/position.h"
#include "engine/xiangqi/classic/classic_weights.h"
#include "engine/xiangqi/classic/phase.h"

namespace yueqi::xiangqi {

template <typename Add>
void add_placement_terms(Piece piece, Square square, Add&& add) {
  const int kind = index(kind_of(piece));
  const int from_edge = std::min(file_of(square), 8 - file_of(square));
  add(term::material[kind], 1);
  add(term::squares[kind * term::half_board + 5 * rank_for(side_of(piece), square) + from_edge], 1);
}

// Everything but the placement terms, for one side.
template <Side us, typename Add>
class DynamicTerms {
 public:
  DynamicTerms(const Position& position, Add& add) : position_(position), add_(add), their_king_(position.king(~us)) {}

  void add_all() {
    for (PieceSet left = position_.pieces(us, Kind::knight); left != 0;) add_knight(next_square(left));
    for (PieceSet left = position_.pieces(us, Kind::rook); left != 0;) add_rook(next_square(left));
    for (PieceSet left = position_.pieces(us, Kind::cannon); left != 0;) add_cannon(next_square(left));
    invasion_ += crossed_pawns(us);
    add_(term::invasion[std::min(invasion_, term::invasion.size - 1)], 1);
    add_missing_guards(Kind::advisor, 0);
    add_missing_guards(Kind::bishop, 2);
    if (position_.side_to_move() == us) add_(term::tempo[0], 1);
  }

 private:
  // The kind, plus kind_count for our own pieces.
  static constexpr std::array<std::uint8_t, 48> relative_types = [] {
    std::array<std::uint8_t, 48> types{};
    for (int number = 16; number < 48; ++number) {
      types[number] = index(kind_of(Piece(number))) + kind_count * belongs_to(Piece(number), us);
    }
    return types;
  }();
  static constexpr std::array<bool, 256> in_their_palace = [] {
    std::array<bool, 256> inside{};
    for (int cell = 0; cell < 256; ++cell) inside[cell] = in_palace(~us, Square(cell));
    return inside;
  }();

  Square next_square(PieceSet& left) const { return position_.square_of(pop_piece(left)); }
  static int has_crossed(Square square) { return !on_own_half(us, square); }

  void add_contact(Term threats, Piece piece) {
    // The protection term follows its threat term.
    add_(threats[relative_types[index(piece)]], piece != Piece::none);
  }

  void add_mobility(Term mobility, const Rays& rays) {
    add_(mobility[rays.first[1] - rays.first[0] - 2], 1);
    add_(mobility[file_count + row_of(rays.first[3]) - row_of(rays.first[2]) - 2], 1);
  }

  // The direction from `square` to the enemy king, or -1 if they share no line.
  int way_to_king(Square square) const {
    if (column_of(square) == column_of(their_king_)) return 2 + (their_king_ > square);
    return row_of(square) == row_of(their_king_) ? their_king_ > square : -1;
  }

  void add_knight(Square square) {
    int moves = 0;
    int palace_points = 0;
    // No branches: a blocked leg turns its two steps to a cell off the board.
#pragma GCC unroll 8
    for (const Steps::Step& step : tables.knight[index(square)].list) {
      const auto to = static_cast<Square>(index(step.to) & -static_cast<int>(position_.is_empty(step.leg)));
      const Piece target = position_.at(to);
      moves += (to != Square::none) & !belongs_to(target, us);
      palace_points += in_their_palace[index(to)];
      add_contact(term::knight_threats, target);
    }
    add_(term::knight_control[moves], 1);
    add_(term::knight_control[9], palace_points);
    if (const int leg = knight_leg(square, their_king_)) add_contact(term::knight_pins, position_.at(square + leg));
    invasion_ += 2 * has_crossed(square);
  }

  void add_rook(Square square) {
    const Rays rays = position_.rays(square);
    add_mobility(term::rook_mobility, rays);
    for (const Square hit : rays.first) add_contact(term::rook_threats, position_.at(hit));
    if (const int way = way_to_king(square); way >= 0 && rays.second[way] == their_king_) {
      add_contact(term::rook_pins, position_.at(rays.first[way]));
    }
    invasion_ += 2 * has_crossed(square);
  }

  void add_cannon(Square square) {
    const Rays rays = position_.rays(square);
    add_mobility(term::cannon_mobility, rays);
    for (const Square hit : rays.second) add_contact(term::cannon_threats, position_.at(hit));
    invasion_ += has_crossed(square);

    const int way = way_to_king(square);
    if (way < 0) return;
    if (rays.first[way] == their_king_) {
      add_(term::hollow_cannon[std::abs(row_of(square) - row_of(their_king_))], 1);
      add_(term::hollow_cannon[rank_count], count_of(position_.pieces(us) & major_pieces) - 1);
    } else if (position_.rays(their_king_).first[way ^ 1] == rays.second[way]) {
      add_contact(term::cannon_pins, position_.at(rays.first[way]));
      add_contact(term::cannon_pins, position_.at(rays.second[way]));
    }
  }

  int crossed_pawns(Side side) const {
    int count = 0;
    for (int ordinal = 0; ordinal < 5; ++ordinal) {
      const Square square = position_.square_of(make_piece(side, Kind::pawn, ordinal));
      count += (square != Square::none) & !on_own_half(side, square);
    }
    return count;
  }

  int pair_count(Side side, Kind kind) const {
    return is_in(make_piece(side, kind, 0), position_.pieces()) + is_in(make_piece(side, kind, 1), position_.pieces());
  }

  void add_missing_guards(Kind guard, int column) {
    const int missing = 2 - pair_count(us, guard);
    if (missing == 0) return;
    const int rooks = pair_count(~us, Kind::rook);
    const std::array attackers{pair_count(~us, Kind::knight), rooks, pair_count(~us, Kind::cannon), crossed_pawns(~us),
                               rooks / 2};
    for (int row = 0; row < 5; ++row) add_(term::missing_guards[4 * row + column + missing - 1], attackers[row]);
  }

  const Position& position_;
  Add& add_;
  Square their_king_;
  int invasion_ = 0;
};

template <Side us, typename Add>
void add_dynamic_terms(const Position& position, Add add) {
  DynamicTerms<us, Add>(position, add).add_all();
}

// Calls add(side, weight's index, how many times) for every term of both sides.
template <typename Add>
void add_all_terms(const Position& position, const Add& add) {
  for (PieceSet left = position.pieces(); left != 0;) {
    const Piece piece = pop_piece(left);
    add_placement_terms(piece, position.square_of(piece), [&](int at, int times) { add(side_of(piece), at, times); });
  }
  add_dynamic_terms<Side::red>(position, [&](int at, int times) { add(Side::red, at, times); });
  add_dynamic_terms<Side::black>(position, [&](int at, int times) { add(Side::black, at, times); });
}

}  // namespace yueqi::xiangqi
