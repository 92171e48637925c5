// Threats in the sense of the mainland rules: a mate or a gain of material that the side to move can force.
#pragma once

#include <cstdint>

#include "engine/xiangqi/board/position.h"

namespace yueqi::xiangqi {

// Kings and pawns may chase, so what they win by themselves is no threat.
constexpr PieceSet chasing_pieces = ~(set_of(Kind::king) | set_of(Kind::pawn));

// Small searches for what the side to move, the attacker, can win.
//
// A rook is worth two knights or cannons, and each of those more than two advisors or bishops. A pawn counts once it
// has crossed the river: winning one is a gain, but giving one is a gain only for a rook.
// A capture gains nothing if the defender wins as much back on that point, wins more elsewhere, or mates. Pieces of the
// attacker that hang already are left out of that, since a sacrifice can be a chase too.
// No gain starts by accepting an offer to exchange.
class Gains {
 public:
  // What the attacker may do once its capturing piece has been taken: nothing, take back, or take something else.
  enum class FollowUp : std::uint8_t { none, retake, any_capture };

  // A mate that punishes a capture may take `reply_checks` checks in a row.
  Gains(const Position& position, int reply_checks);

  // From now on, winning these pieces counts for nothing.
  void disregard(PieceSet victims) { prizes_ &= ~victims; }

  // Whether there is a mate by at most so many checks in a row.
  bool mates(int checks);
  // The pieces that one of `attackers` can take with a gain.
  PieceSet by_capture(PieceSet attackers, FollowUp follow_up) {
    return captures_that_gain(attackers, 0, follow_up, true);
  }
  // The rooks, knights and cannons that fall after at most so many checks in a row.
  PieceSet by_checks(int checks) { return checks_that_gain(checks, 0, true); }
  // The pieces that an attacker of their own kind could take, and that could take it first without being mated.
  PieceSet offered_exchanges();

  // Whether the searches met their bound on work, after which they find nothing.
  bool gave_up() const { return work_left_ <= 0; }

 private:
  // Below, `balance` is what the attacker has won so far less what it has lost, and `first` marks its first move.
  int worth_of(Move capture) const;
  int cost_of(Move capture) const;
  PieceSet hanging();
  bool accepts_offer(Move move);
  bool mates_by_checks(int checks, bool first);
  bool capture_gains(Move capture, int balance, FollowUp follow_up);
  bool defender_recovers(Square square, int balance, FollowUp follow_up);
  bool counter_recovers(Move counter, int balance, FollowUp follow_up);
  PieceSet captures_that_gain(PieceSet attackers, int balance, FollowUp follow_up, bool first);
  PieceSet checks_that_gain(int checks, int balance, bool first);

  const Position& start_;
  Position board_;
  PieceSet prizes_;
  PieceSet hanging_ = 0;
  bool knows_hanging_ = false;
  int reply_checks_;
  int work_left_ = 3'000;
};

}  // namespace yueqi::xiangqi
