#include "engine/xiangqi/rules/sky_rule.h"

#include "engine/xiangqi/rules/rule_sets.h"

namespace yueqi::xiangqi {
namespace {

// Runs are traced back, and loops are continued, for this many moves of a side: twice the longest cap.
constexpr int traced_moves = 6 * shortest_cap;

// A check, or else a chase.
struct ForcingMove {
  PieceSet checkers;
  Chase chase;
  bool answers_check;
};

// One side's latest unbroken forcing moves, the last one first.
struct ForcingRun {
  std::array<ForcingMove, traced_moves> moves;
  int length = 0;
};

ForcingRun trace_run(const Game& game, Side side, int known_plies, bool with_chases) {
  ForcingRun run;
  const int plies = std::min(game.length(), known_plies);
  for (Labeller move(game); move.back() < plies && run.length < traced_moves; move.step_back()) {
    const Game::Ply& ply = game.ply(move.back());
    if (!ply.move || ply.captured != Piece::none) break;
    if (move.mover() != side) continue;
    const PieceSet checkers = move.checks() ? checkers_of(move.position(), ~side) : 0;
    const Chase chase = with_chases && !move.checks() ? move.visible_chase() : Chase{};
    if ((checkers | chase.victims) == 0) break;
    run.moves[run.length++] = {checkers, chase, move.answers_check()};
  }
  return run;
}

// What the platform counts for one side, during one run.
class RunCounters {
 public:
  explicit RunCounters(Side side) : side_(index(side)) {}

  // If the move passes a cap, puts the offence into `ruling` and returns true.
  bool count(const ForcingMove& move, Repetition& ruling) {
    const auto charge = [&](Offence offence, int cap) {
      ruling.offences[side_] = offence;
      ruling.caps[side_] = cap;
      return true;
    };
    checks_ = checks_.after(move.checkers);
    // A chase in answer to a check neither raises the other counts nor breaks them.
    if (move.checkers == 0 && move.answers_check) return false;
    const Piece overchased = count_chases(move.chase.victims);
    ++moves_;
    attackers_ |= move.checkers | move.chase.attackers;
    has_check_ |= move.checkers != 0;

    if (checks_.length > checks_.cap()) return charge(Offence::check, checks_.cap());
    if (overchased != Piece::none) {
      ruling.victims[side_] = overchased;
      return charge(Offence::chase, shortest_cap);
    }
    const int mixed_cap = shortest_cap * (count_of(attackers_) == 1 ? 2 : 3);
    return has_check_ && checks_.length < moves_ && moves_ > mixed_cap && charge(Offence::check_or_chase, mixed_cap);
  }

 private:
  // Returns a piece that is now chased for too long, if there is one.
  Piece count_chases(PieceSet victims) {
    Piece overchased = Piece::none;
    for (int number = 0; number < 16; ++number) {
      const auto victim = static_cast<Piece>(32 - 16 * side_ + number);
      chases_[number] = is_in(victim, victims) ? chases_[number] + 1 : 0;
      if (chases_[number] > shortest_cap) overchased = victim;
    }
    return overchased;
  }

  int side_;
  CheckRun checks_;
  std::array<int, 16> chases_{};  // of each enemy piece
  int moves_ = 0;
  PieceSet attackers_ = 0;
  bool has_check_ = false;
};

constexpr int never = INT_MAX;

// In how many plies `side` passes a cap, if it goes on repeating the last `period` moves of its run. The result is 0 or
// less if it has done so already, and only that is looked for if `period` is 0.
int plies_to_cap(const Game& game, Side side, const ForcingRun& run, int period, Repetition& ruling) {
  if (run.length < period) return never;
  RunCounters counters(side);
  // The side's move number 0 is its next one.
  for (int number = -run.length; number < (period > 0 ? traced_moves : 0); ++number) {
    const int back = number < 0 ? -1 - number : period - 1 - number % period;
    if (counters.count(run.moves[back], ruling)) return 2 * number + (game.position().side_to_move() == side ? 1 : 2);
  }
  return never;
}

int gravity_of(Offence offence) { return offence == Offence::check ? 2 : offence == Offence::check_or_chase ? 1 : 0; }

}  // namespace

// The platform would let the loop go on, so the loser is the side that would pass a cap first.
Repetition judge_by_sky_rule(const Game& game, int window, int known_plies) {
  const Repetition checks = charge_perpetual_checks(game, window);
  if (has_offender(checks) && !checks.loser) return checks;

  Repetition ruling;
  std::array<int, 2> plies{};
  bool head_start = false;
  for (const Side side : both_sides) {
    const ForcingRun run = trace_run(game, side, known_plies, true);
    plies[index(side)] = plies_to_cap(game, side, run, std::min(window / 2, traced_moves), ruling);
    head_start |= run.length > window / 2;
  }
  if (plies[0] == plies[1]) return ruling;
  const Side first = plies[0] < plies[1] ? Side::red : Side::black;
  const bool same_round = plies[index(first)] + 1 == plies[index(~first)];
  // Reports disagree on a race as close as that. It is lost only by the graver offence, or by the same one if a move
  // before the loop gave the lead.
  const int graver = gravity_of(ruling.offences[index(first)]) - gravity_of(ruling.offences[index(~first)]);
  if (!same_round || graver > 0 || (graver == 0 && head_start)) ruling.loser = first;
  return ruling;
}

CheckRun check_run(const Game& game, Side side) {
  const ForcingRun run = trace_run(game, side, INT_MAX, false);
  CheckRun checks;
  for (int back = 0; back < run.length; ++back) checks = checks.after(run.moves[back].checkers);
  return checks;
}

Repetition judge_forcing_run(const Game& game, Scrutiny scrutiny) {
  Repetition ruling{.rule = RepetitionRule::sky};
  const auto passed_at = [&](Side side) {
    return plies_to_cap(game, side, trace_run(game, side, INT_MAX, scrutiny == Scrutiny::full), 0, ruling);
  };
  const Side mover = ~game.position().side_to_move();
  // In a record that goes on past a cap, the other side may have got there first.
  if (const int ours = passed_at(mover); ours != never) ruling.loser = passed_at(~mover) < ours ? ~mover : mover;
  return ruling;
}

}  // namespace yueqi::xiangqi
