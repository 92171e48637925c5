#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <span>

#include "engine/xiangqi/board/attacks.h"
#include "engine/xiangqi/board/position.h"

namespace yueqi::xiangqi {

// No position has more: 68 by rooks and cannons, 16 by knights, 15 by pawns and 20 by the rest.
constexpr int max_moves = 120;

class MoveList {
 public:
  void push_back(Move move) { moves_[size_++] = move; }
  int size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Move operator[](std::size_t at) const { return moves_[at]; }
  const Move* begin() const { return moves_.data(); }
  const Move* end() const { return moves_.data() + size_; }
  bool contains(Move move) const { return std::find(begin(), end(), move) != end(); }

 private:
  std::array<Move, max_moves> moves_;
  int size_ = 0;
};

enum class Moves : std::uint8_t { captures, quiets, all };

// Calls visit(to, possible) for the squares that one piece of `kind` may reach; its pseudo-legal moves are the calls
// where `possible` is true. Passing the flag on lets a caller keep or count moves without a branch.
template <Moves wanted, Kind kind, typename Visitor>
[[gnu::always_inline]] inline void visit_targets(const Position& position, Side us, Square from, Visitor&& visit) {
  if constexpr (kind == Kind::rook || kind == Kind::cannon) {
    const Rays rays = position.rays(from);
#pragma GCC unroll 4
    for (int way = 0; way < 4; ++way) {
      if constexpr (wanted != Moves::quiets) {
        const Square target = kind == Kind::rook ? rays.first[way] : rays.second[way];
        visit(target, belongs_to(position.at(target), ~us));
      }
      if constexpr (wanted != Moves::captures) {
        const int step = Rays::steps[way];
        const int distance = (rays.first[way] - from) / step;
        for (int passed = 1; passed < distance; ++passed) visit(from + passed * step, true);
      }
    }
  } else {
    constexpr bool has_leg = kind == Kind::knight || kind == Kind::bishop;
    for (const Steps::Step& step : steps_of(kind, us, from)) {
      const Piece target = position.at(step.to);
      const bool fits = wanted == Moves::captures ? belongs_to(target, ~us)
                        : wanted == Moves::quiets ? target == Piece::none
                                                  : !belongs_to(target, us);
      visit(step.to, has_leg ? fits & position.is_empty(step.leg) : fits);
    }
  }
}

// Calls visit(move, possible), as above, for those of `movers` that belong to the side to move.
template <Moves wanted, typename Visitor>
[[gnu::always_inline]] inline void visit_moves(const Position& position, PieceSet movers, Visitor&& visit) {
  const Side us = position.side_to_move();
  const auto visit_kind = [&]<Kind kind>() __attribute__((always_inline)) {
    for (PieceSet left = position.pieces(us, kind) & movers; left != 0;) {
      const Square from = position.square_of(pop_piece(left));
      visit_targets<wanted, kind>(position, us, from,
                                  [&](Square to, bool possible) { visit(Move(from, to), possible); });
    }
  };
  visit_kind.template operator()<Kind::knight>();
  visit_kind.template operator()<Kind::cannon>();
  visit_kind.template operator()<Kind::rook>();
  visit_kind.template operator()<Kind::pawn>();
  visit_kind.template operator()<Kind::bishop>();
  visit_kind.template operator()<Kind::advisor>();
  visit_kind.template operator()<Kind::king>();
}

// The pseudo-legal moves to empty points, each piece's together.
class QuietMoves {
 public:
  explicit QuietMoves(const Position& position);

  std::span<const Move> all() const { return std::span(moves_).first(size_); }

 private:
  std::array<Move, max_moves + 16> moves_;  // with room for a whole line past the last
  std::size_t size_;
};

MoveList legal_moves(const Position& position);
bool has_legal_move(const Position& position);

// The number of lines `depth` plies long. Gives up once `stopped` is set.
std::uint64_t perft(Position position, int depth, const std::atomic<bool>& stopped);

}  // namespace yueqi::xiangqi
