#include "engine/xiangqi/rules/gains.h"

#include "engine/xiangqi/board/move_generation.h"

namespace yueqi::xiangqi {
namespace {

// All even, so that adding one breaks a tie and nothing else.
constexpr std::array<int, kind_count> worth_when_won{0, 4, 4, 12, 24, 12, 2};
constexpr std::array<int, kind_count> worth_when_lost{0, 4, 4, 12, 24, 12, 12};

bool is_material(Piece piece, Square square) {
  return piece != Piece::none && (kind_of(piece) != Kind::pawn || !on_own_half(side_of(piece), square));
}

MoveList legal_captures(const Position& position, PieceSet movers = ~PieceSet{0}) {
  MoveList moves;
  visit_moves<Moves::captures>(position, movers, [&](Move move, bool possible) {
    if (possible && !in_check_after(position, position.side_to_move(), move)) moves.push_back(move);
  });
  return moves;
}

MoveList legal_checks(const Position& position) {
  MoveList moves;
  visit_moves<Moves::all>(position, position.pieces(), [&](Move move, bool possible) {
    if (possible && gives_check(position, move) && !in_check_after(position, position.side_to_move(), move)) {
      moves.push_back(move);
    }
  });
  return moves;
}

MoveList legal_evasions(const Position& position) {
  const EvasionFilter filter(position);
  MoveList moves;
  visit_moves<Moves::all>(position, position.pieces(), [&](Move move, bool possible) {
    if (possible && filter.may_evade(move) && !in_check_after(position, position.side_to_move(), move)) {
      moves.push_back(move);
    }
  });
  return moves;
}

// Keeps a move on the board for as long as it lives.
class TriedMove {
 public:
  TriedMove(Position& board, Move move) : board_(board), move_(move), captured_(board.make(move)) {}
  TriedMove(const TriedMove&) = delete;
  TriedMove& operator=(const TriedMove&) = delete;
  ~TriedMove() { board_.unmake(move_, captured_); }

 private:
  Position& board_;
  Move move_;
  Piece captured_;
};

}  // namespace

Gains::Gains(const Position& position, int reply_checks)
    : start_(position),
      board_(position),
      prizes_(position.pieces(~position.side_to_move())),
      reply_checks_(reply_checks) {}

int Gains::worth_of(Move capture) const {
  const Piece victim = board_.at(capture.to());
  return is_in(victim, prizes_) && is_material(victim, capture.to()) ? worth_when_won[index(kind_of(victim))] : 0;
}

int Gains::cost_of(Move capture) const {
  const Piece victim = board_.at(capture.to());
  return is_material(victim, capture.to()) ? worth_when_lost[index(kind_of(victim))] : 0;
}

// The attacker's pieces that the defender could win at the start, if it were to move.
PieceSet Gains::hanging() {
  if (knows_hanging_) return hanging_;
  knows_hanging_ = true;
  Gains trial(start_, 0);
  trial.knows_hanging_ = true;
  trial.hanging_ = ~PieceSet{0};
  trial.board_.pass();
  for (const Move counter : legal_captures(trial.board_)) {
    const Piece victim = start_.at(counter.to());
    if (kind_of(victim) != Kind::king && trial.counter_recovers(counter, 1, FollowUp::retake))
      hanging_ |= set_of(victim);
  }
  return hanging_;
}

bool Gains::accepts_offer(Move move) {
  const Piece victim = board_.at(move.to());
  if (victim == Piece::none || kind_of(victim) != kind_of(board_.at(move.from()))) return false;
  const Move reverse(move.to(), move.from());
  board_.pass();
  bool offered = is_legal(board_, reverse);
  if (offered) {
    const TriedMove taken(board_, reverse);
    offered = !mates_by_checks(reply_checks_, false);
  }
  board_.pass();
  return offered;
}

PieceSet Gains::offered_exchanges() {
  PieceSet offered = 0;
  for (const Move capture : legal_captures(board_)) {
    if (accepts_offer(capture)) offered |= set_of(board_.at(capture.to()));
  }
  return offered;
}

bool Gains::mates(int checks) {
  // The short ones first, lest long series of checks use up the work.
  for (int most = 2 - checks % 2; most <= checks; most += 2) {
    if (mates_by_checks(most, true)) return true;
  }
  return false;
}

// For whichever side is to move on the board.
bool Gains::mates_by_checks(int checks, bool first) {
  if (checks <= 0 || --work_left_ <= 0) return false;
  return std::ranges::any_of(legal_checks(board_), [&](Move check) {
    if (first && accepts_offer(check)) return false;
    const TriedMove checked(board_, check);
    return std::ranges::all_of(legal_evasions(board_), [&](Move evasion) {
      const TriedMove evaded(board_, evasion);
      return mates_by_checks(checks - 1, false);
    });
  });
}

bool Gains::capture_gains(Move capture, int balance, FollowUp follow_up) {
  const int worth = worth_of(capture);
  if (worth == 0 || balance + worth <= 0) return false;
  const TriedMove tried(board_, capture);
  return !defender_recovers(capture.to(), balance + worth, follow_up) && !mates_by_checks(reply_checks_, false) &&
         !gave_up();
}

// The attacker has just captured on `square`.
bool Gains::defender_recovers(Square square, int balance, FollowUp follow_up) {
  if (--work_left_ <= 0) return true;
  return std::ranges::any_of(legal_captures(board_), [&](Move counter) {
    if (counter.to() == square) return counter_recovers(counter, balance, follow_up);
    if (cost_of(counter) <= balance) return false;
    const Piece victim = board_.at(counter.to());
    if (start_.square_of(victim) == counter.to() && is_in(victim, hanging())) return false;
    return counter_recovers(counter, balance + 1, FollowUp::retake);
  });
}

bool Gains::counter_recovers(Move counter, int balance, FollowUp follow_up) {
  balance -= cost_of(counter);
  if (balance > 0) return false;
  if (follow_up == FollowUp::none) return true;
  const TriedMove countered(board_, counter);
  if (follow_up == FollowUp::any_capture)
    return captures_that_gain(chasing_pieces, balance, FollowUp::retake, false) == 0;
  const Side us = board_.side_to_move();
  for (PieceSet takers = attackers_of(board_, us, counter.to()); takers != 0;) {
    const Move retake(board_.square_of(pop_piece(takers)), counter.to());
    const int regained = balance + worth_of(retake);
    if (regained <= 0 || in_check_after(board_, us, retake)) continue;
    const TriedMove retaken(board_, retake);
    if (!defender_recovers(retake.to(), regained, FollowUp::retake)) return false;
  }
  return true;
}

PieceSet Gains::captures_that_gain(PieceSet attackers, int balance, FollowUp follow_up, bool first) {
  PieceSet victims = 0;
  for (const Move capture : legal_captures(board_, attackers)) {
    const Piece victim = board_.at(capture.to());
    if (is_in(victim, victims) || (first && accepts_offer(capture))) continue;
    if (capture_gains(capture, balance, follow_up)) victims |= set_of(victim);
  }
  return victims;
}

// Each answer to a check may cost another piece; all of them are returned.
PieceSet Gains::checks_that_gain(int checks, int balance, bool first) {
  if (checks <= 0 || --work_left_ <= 0) return 0;
  PieceSet victims = 0;
  for (const Move check : legal_checks(board_)) {
    const bool own_capture = !board_.is_empty(check.to()) && !is_in(board_.at(check.from()), chasing_pieces);
    if (first && (own_capture || accepts_offer(check))) continue;
    const int after_check = balance + worth_of(check);
    const TriedMove checked(board_, check);
    PieceSet falling = 0;
    const bool forced = std::ranges::all_of(legal_evasions(board_), [&](Move evasion) {
      const int after_evasion = after_check - cost_of(evasion);
      const TriedMove evaded(board_, evasion);
      PieceSet lost = captures_that_gain(chasing_pieces, after_evasion, FollowUp::none, false) & major_pieces;
      if (lost == 0) lost = checks_that_gain(checks - 1, after_evasion, false);
      falling |= lost;
      return lost != 0 || mates_by_checks(checks - 1, false);
    });
    if (forced) victims |= falling;
  }
  return victims;
}

}  // namespace yueqi::xiangqi
