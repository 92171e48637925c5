#include "engine/xiangqi/rules/chase.h"

#include "engine/xiangqi/board/attacks.h"

namespace yueqi::xiangqi {
namespace {

bool outranks(Kind victim, Kind attacker) {
  if (attacker == Kind::advisor || attacker == Kind::bishop) return victim >= Kind::knight && victim <= Kind::cannon;
  return victim == Kind::rook && attacker != Kind::rook;
}

// Tries captures on a private copy of the board.
class CaptureTrial {
 public:
  explicit CaptureTrial(const Position& position)
      : board_(position), standing_checks_(checkers_of(position, Side::red) | checkers_of(position, Side::black)) {}

  bool threatens(Piece attacker, Piece victim) {
    if (!may_take(attacker, victim)) return false;
    if (kind_of(attacker) == kind_of(victim) && attacks(victim, attacker) && may_take(victim, attacker)) return false;
    return outranks(kind_of(victim), kind_of(attacker)) || !is_protected(victim, attacker);
  }

 private:
  Move capture(Piece attacker, Piece victim) const { return {board_.square_of(attacker), board_.square_of(victim)}; }

  bool attacks(Piece attacker, Piece victim) const {
    return is_in(attacker, attackers_of(board_, side_of(attacker), board_.square_of(victim)));
  }

  bool may_take(Piece attacker, Piece victim) {
    const Move move = capture(attacker, victim);
    board_.make(move);
    const PieceSet excused = kind_of(attacker) == Kind::king ? 0 : standing_checks_;
    const bool safe = (checkers_of(board_, side_of(attacker)) & ~excused) == 0;
    board_.unmake(move, victim);
    return safe;
  }

  bool is_protected(Piece victim, Piece attacker) {
    const Move move = capture(attacker, victim);
    board_.make(move);
    bool retaken = false;
    for (PieceSet guards = attackers_of(board_, side_of(victim), move.to()); guards != 0 && !retaken;) {
      retaken = may_take(pop_piece(guards), attacker);
    }
    board_.unmake(move, victim);
    return retaken;
  }

  Position board_;
  PieceSet standing_checks_;
};

}  // namespace

Threats threats_of(const Position& position, Side side, PieceSet victims) {
  CaptureTrial trial(position);
  Threats threats{};
  for (victims &= position.pieces(~side) & ~set_of(Kind::king); victims != 0;) {
    const Piece victim = pop_piece(victims);
    const Square square = position.square_of(victim);
    if (kind_of(victim) == Kind::pawn && on_own_half(~side, square)) continue;
    PieceSet attackers = attackers_of(position, side, square) & ~(set_of(Kind::king) | set_of(Kind::pawn));
    while (attackers != 0) {
      const Piece attacker = pop_piece(attackers);
      if (trial.threatens(attacker, victim)) threats[index(attacker) & 15] |= set_of(victim);
    }
  }
  return threats;
}

}  // namespace yueqi::xiangqi
