#include "engine/xiangqi/board/attacks.h"

#include <algorithm>

namespace yueqi::xiangqi {
namespace {

// `open` holds Piece::none and any pieces that count as gone.
[[gnu::always_inline]] inline PieceSet knights_attacking(const Position& position, Square target, Side side,
                                                         PieceSet open = set_of(Piece::none)) {
  PieceSet knights = 0;
#pragma GCC unroll 2
  for (int ordinal = 0; ordinal < 2; ++ordinal) {
    // A captured knight's square is too far from the board to be a knight's move away.
    const Piece knight = make_piece(side, Kind::knight, ordinal);
    const Square from = position.square_of(knight);
    const int leg = knight_leg(from, target);
    knights |= (PieceSet{leg != 0} & open >> index(position.at(from + leg))) << index(knight);
  }
  return knights;
}

// A byte for each of a side's pieces, by number.
using ByPiece = std::uint8_t __attribute__((vector_size(16)));

// Whether a rook, cannon, pawn or king checks. `offsets` lead from `side`'s king to the other side's pieces.
bool checks_in_line(ByPiece offsets, Side side, const LineHits& across, const LineHits& along) {
  using Shorts = std::uint16_t __attribute__((vector_size(16)));
  using Ints = std::uint32_t __attribute__((vector_size(16)));
  // Each of these shuffles is one instruction, even on the oldest x86-64.
  const auto twice = [](Shorts low, Shorts high) {
    return __builtin_shufflevector(low, high, 0, 8, 1, 9, 2, 10, 3, 11);
  };
  const ByPiece sliders =
      __builtin_shufflevector(offsets, ByPiece{}, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22);
  const auto pairs =
      Shorts(__builtin_shufflevector(sliders, sliders, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23));
  const auto hits = Ints(
      twice(Shorts(Ints{std::bit_cast<std::uint32_t>(across)}), Shorts(Ints{std::bit_cast<std::uint32_t>(along)})));
  // Each rook meets the four first hits, and each cannon the four second ones.
  const auto by_sliders = ByPiece(twice(pairs, pairs)) == ByPiece(__builtin_shufflevector(hits, hits, 0, 0, 1, 1));

  constexpr ByPiece pawns{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 255, 255, 255, 255, 255};
  constexpr ByPiece king{255};
  const ByPiece ahead = ByPiece(Ints{along.first[index(side)]}) | (pawns & static_cast<std::uint8_t>(forward(side)));
  const ByPiece found =
      ByPiece(by_sliders) | (ByPiece(offsets == ahead) & (pawns | king)) | (ByPiece(((offsets + 1) | 2) == 2) & pawns);
  const auto words = std::bit_cast<std::array<std::uint64_t, 2>>(found);
  return (words[0] | words[1]) != 0;
}

}  // namespace

PieceSet attackers_of(const Position& position, Side side, Square target, unsigned rank_bits, unsigned file_bits,
                      PieceSet gone) {
  const Rays rays = rays_from(target, rank_bits, file_bits);
  const PieceSet open = gone | set_of(Piece::none);
  const auto on = [&](int step) { return set_of(position.at(target + step)); };
  PieceSet attackers = (pieces_on(position, rays.first) & set_of(Kind::rook)) |
                       (pieces_on(position, rays.second) & set_of(Kind::cannon)) |
                       (on(-forward(side)) & set_of(Kind::pawn)) | knights_attacking(position, target, side, open);
  if (!on_own_half(side, target)) return (attackers | ((on(-1) | on(1)) & set_of(Kind::pawn))) & set_of(side) & ~gone;

  if (in_palace(side, target)) {
    attackers |= (on(-1) | on(1) | on(-16) | on(16)) & set_of(Kind::king);
    attackers |= (on(-17) | on(-15) | on(15) | on(17)) & set_of(Kind::advisor);
  }
#pragma GCC unroll 2
  for (int ordinal = 0; ordinal < 2; ++ordinal) {
    const Piece bishop = make_piece(side, Kind::bishop, ordinal);
    const int gap = position.square_of(bishop) - target;
    if ((gap == 30 || gap == -30 || gap == 34 || gap == -34) && is_in(position.at(target + gap / 2), open)) {
      attackers |= set_of(bishop);
    }
  }
  return attackers & set_of(side) & ~gone;
}

PieceSet checkers_of(const Position& position, Side side) {
  const Square king = position.king(side);
  const Rays rays = position.rays(king);
  const PieceSet adjacent =
      set_of(position.at(king + -1)) | set_of(position.at(king + 1)) | set_of(position.at(king + forward(side)));
  return (pieces_on(position, rays.first) & (set_of(~side, Kind::rook) | set_of(~side, Kind::king))) |
         (pieces_on(position, rays.second) & set_of(~side, Kind::cannon)) | (adjacent & set_of(~side, Kind::pawn)) |
         knights_attacking(position, king, ~side);
}

bool in_check_after(const Position& position, Side side, Move move) {
  const Square from = move.from();
  const Square to = move.to();
  const Square king = position.king(side) == from ? to : position.king(side);

  unsigned rank_bits = position.rank_bits(king);
  unsigned file_bits = position.file_bits(king);
  rank_bits ^= row_of(from) == row_of(king) ? bit_in_rank(from) : 0;
  rank_bits |= row_of(to) == row_of(king) ? bit_in_rank(to) : 0;
  file_bits ^= column_of(from) == column_of(king) ? bit_in_file(from) : 0;
  file_bits |= column_of(to) == column_of(king) ? bit_in_file(to) : 0;

  auto enemies = position.squares<ByPiece>(~side);
  const auto on = [&](Square square) { return ByPiece(enemies == static_cast<std::uint8_t>(square)); };
  enemies = (enemies & ~(on(from) | on(to))) | (on(from) & static_cast<std::uint8_t>(to));
  if (checks_in_line(enemies - static_cast<std::uint8_t>(king), side, hits_along_rank(king, rank_bits),
                     hits_along_file(king, file_bits))) {
    return true;
  }
#pragma GCC unroll 2
  for (int ordinal = 0; ordinal < 2; ++ordinal) {
    const Square old = position.square_of(make_piece(~side, Kind::knight, ordinal));
    const Square knight = old == from ? to : old;
    const int step = knight_leg(knight, king);
    if (step == 0 || old == to) continue;
    const Square leg = knight + step;
    if (leg == from || (leg != to && position.is_empty(leg))) return true;
  }
  return false;
}

bool is_pseudo_legal(const Position& position, Move move) {
  const Side us = position.side_to_move();
  const Square from = move.from();
  const Square to = move.to();
  const Piece mover = position.at(from);
  if (!belongs_to(mover, us) || !on_board(to) || belongs_to(position.at(to), us)) return false;

  const Kind kind = kind_of(mover);
  if (kind != Kind::rook && kind != Kind::cannon) {
    return std::ranges::any_of(steps_of(kind, us, from),
                               [&](const Steps::Step& step) { return step.to == to && position.is_empty(step.leg); });
  }
  const bool along_file = column_of(from) == column_of(to);
  if (!along_file && row_of(from) != row_of(to)) return false;
  const int way = 2 * along_file + (to > from);
  const Rays rays = position.rays(from);
  if (position.is_empty(to)) return to > from ? to < rays.first[way] : to > rays.first[way];
  return to == (kind == Kind::rook ? rays.first[way] : rays.second[way]);
}

KingGuard::KingGuard(const Position& position, bool checked) : doubted_(~PieceSet{0}) {
  if (checked) return;
  const Side us = position.side_to_move();
  const Square king = position.king(us);
  const Rays rays = position.rays(king);
  // Facing a cannon with nothing in between, any piece might step in as its screen.
  if ((pieces_on(position, rays.first) & set_of(~us, Kind::cannon)) != 0) return;

  PieceSet doubted = set_of(us, Kind::king);
  for (int way = 0; way < 4; ++way) {
    if (is_in(position.at(rays.second[way]), set_of(~us, Kind::rook) | set_of(~us, Kind::king))) {
      doubted |= set_of(position.at(rays.first[way]));
    }
  }
  for (const int ordinal : {0, 1}) {
    const Square knight = position.square_of(make_piece(~us, Kind::knight, ordinal));
    if (const int leg = knight_leg(knight, king)) doubted |= set_of(position.at(knight + leg));

    const Square cannon = position.square_of(make_piece(~us, Kind::cannon, ordinal));
    const bool along_file = column_of(cannon) == column_of(king);
    if (!along_file && row_of(cannon) != row_of(king)) continue;
    const int way = 2 * along_file + (cannon > king);
    // Two screens, one seen first from each end: either may be pinned.
    if (position.rays(cannon).first[way ^ 1] == rays.second[way]) {
      doubted |= set_of(position.at(rays.first[way])) | set_of(position.at(rays.second[way]));
    }
  }
  doubted_ = doubted;
}

EvasionFilter::EvasionFilter(const Position& position) : king_(position.king(position.side_to_move())) {
  PieceSet checkers = checkers_of(position, position.side_to_move());
  const Square checker = position.square_of(pop_piece(checkers));
  add_target(checker);
  if (const int leg = knight_leg(checker, king_)) {
    add_target(checker + leg);
    return;
  }
  const int step = Rays::steps[2 * (column_of(checker) == column_of(king_)) + (checker > king_)];
  for (Square square = king_ + step; square != checker; square = square + step) {
    add_target(square);
    if (!position.is_empty(square)) screen_ = square;
  }
}

}  // namespace yueqi::xiangqi
