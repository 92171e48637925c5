// Mates by a run of checks, and threats of them.
//
// Pruning trusts the evaluation, and quiescence tries no quiet check, so a side that is well ahead would overlook being
// mated. Runs of checks are few and narrow: near the root, and down the lines that threaten one, all are tried.
#include "engine/xiangqi/search/worker.h"

namespace yueqi::xiangqi {
namespace {

constexpr int longest_run = 3;  // of checks

}  // namespace

// The plies in which the side to move mates by at most so many checks, or 0. A mate goes into the hash table.
int Worker::mate_by_checks(int checks_left, int ply) {
  std::uint64_t& refuted = no_mate_keys_[position().key() % no_mate_keys_.size()];
  if (refuted >> 2 == position().key() >> 2 && static_cast<int>(refuted & 3) >= checks_left) return 0;
  if (const HashEntry entry = table_.find(position().key()); entry.bound >= Bound::lower) {
    const int plies = mate_score - entry.score;
    const bool in_time = rules_.no_capture_limit() == 0 || game_.no_capture_plies() + plies < rules_.no_capture_limit();
    if (plies < 2 * checks_left && entry.depth >= plies && in_time &&
        is_pseudo_legal(position(), Move::from_code(entry.move)))
      return plies;
  }

  const CheckFinder finder(position());
  MoveList checks;
  visit_moves<Moves::all>(position(), position().pieces(), [&](Move move, bool possible) {
    if (possible && finder.gives_check(position(), move) &&
        !in_check_after(position(), position().side_to_move(), move)) {
      checks.push_back(move);
    }
  });
  for (const Move move : checks) {
    game_.make(move, true);
    count_node();
    const int plies = aborted_ || ends_by_rule(ply + 1) ? 0 : plies_until_mated(checks_left - 1, ply + 1);
    game_.unmake();
    if (aborted_) return 0;
    if (plies == 0) continue;
    table_.store(position().key(), HashEntry{move.code(), static_cast<std::int16_t>(mate_score - plies), no_score,
                                             2 * longest_run, Bound::lower, false, 0});
    return plies;
  }
  refuted = position().key() >> 2 << 2 | checks_left;
  return 0;
}

// In check: the plies to mate counting that check, or 0 if an answer escapes.
int Worker::plies_until_mated(int checks_left, int ply) {
  const EvasionFilter filter(position());
  MoveList answers;
  visit_moves<Moves::all>(position(), position().pieces(), [&](Move move, bool possible) {
    if (possible && filter.may_evade(move) && !in_check_after(position(), position().side_to_move(), move)) {
      answers.push_back(move);
    }
  });
  if (answers.empty()) return 1;
  if (checks_left == 0) return 0;
  int longest = 0;
  // Taking the piece that checks is the likeliest escape.
  for (const bool captures : {true, false}) {
    for (const Move move : answers) {
      if (position().is_empty(move.to()) == captures) continue;
      game_.make(move);
      count_node();
      const int plies = aborted_ || ends_by_rule(ply + 1) ? 0 : mate_by_checks(checks_left, ply + 1);
      game_.unmake();
      if (plies == 0) return 0;
      longest = std::max(longest, plies);
    }
  }
  return longest + 2;
}

// Notes in the frame whether the side to move is threatened with such a mate. Returns the plies of its own, or 0.
int Worker::watch_for_mates(int ply) {
  Frame* frame = frame_at(ply);
  frame->mate_threat = false;
  frame->watched = false;
  if (root_depth_ < parameters_.mate_watch_depth || ply == 0 || ply > parameters_.mate_watch_line) return 0;
  const bool follows_threat = frame[-1].mate_threat || frame[-2].mate_threat;
  const bool follows_check = frame[-1].watched && (game_.in_check() || game_.ply(1).in_check);
  frame->watched = ply <= parameters_.mate_watch_plies || follows_threat || follows_check;
  if (!frame->watched) return 0;
  if (const int plies = mate_by_checks(longest_run, ply); plies != 0 || aborted_) return plies;
  if (game_.in_check()) return 0;
  // The root's side is the one whose threats matter: the other's show up as mates after its moves.
  if (ply % 2 == 0) return 0;
  game_.pass();
  frame->mate_threat = mate_by_checks(longest_run, ply + 1) != 0;
  game_.unpass();
  return 0;
}

}  // namespace yueqi::xiangqi
