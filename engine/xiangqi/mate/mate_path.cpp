#include "engine/xiangqi/mate/mate_path.h"

#include <algorithm>

#include "engine/base/random.h"

namespace yueqi::xiangqi {
namespace {

std::uint64_t scramble_state(std::uint64_t bits) { return Random(bits).next(); }

}  // namespace

MatePath::MatePath(const Game& root, const MateProblem& problem)
    : root_(root), problem_(problem), attacker_(root.position().side_to_move()) {
  std::vector<std::uint64_t> keys;
  for (int back = 0; back <= root.ply().reversible; ++back) keys.push_back(root.ply(back).key);
  std::ranges::sort(keys);
  for (std::size_t at = 1; at < keys.size(); ++at) {
    if (keys[at] == keys[at - 1]) seen_twice_.push_back(keys[at]);
  }
}

int MatePath::run_before_root() const {
  int run = 0;
  for (int back = 0; back <= root_.ply().reversible && root_.ply(back).in_check; back += 2) run = back + 1;
  return run;
}

// Makes the runs part of the last step's state. Keys do not tell like pieces apart, so checkers go in by their squares.
void MatePath::add_check_runs(const std::array<CheckRun, 2>& checks) {
  Step& step = steps_.back();
  step.checks = checks;
  for (const CheckRun& run : checks) {
    if (run.length == 0) continue;
    std::uint64_t bits = run.length;
    for (PieceSet left = run.checkers; left != 0;) {
      const Piece piece = pop_piece(left);
      bits ^= Position::key_of(piece, game_.position().square_of(piece));
    }
    step.key ^= scramble_state(bits);
  }
}

void MatePath::start_at_root(Mode mode) {
  mode_ = mode;
  rules_ = problem_.rules;
  if (!mode.counts_no_capture_plies) rules_.no_capture_ply_limit = 0;
  salt_ = scramble_state(mode.checks_only + 2 * mode.counts_no_capture_plies);
  from_root_ = true;
  game_ = root_;
  const int run = mode.checks_only ? 0 : run_before_root();
  const bool unlike_a_return = run > 1 || !problem_.root_moves.empty() || mode.counts_no_capture_plies;
  steps_.assign(1, {game_.position().key() ^ salt_ ^ (unlike_a_return ? scramble_state(UINT64_MAX) : 0), run});
  if (caps_checks()) add_check_runs({check_run(game_, Side::red), check_run(game_, Side::black)});
}

void MatePath::start_at(const Position& position) {
  from_root_ = false;
  game_ = Game(Fen{position});
  steps_.assign(1, {position.key() ^ salt_, !mode_.checks_only && attacker_to_move() && game_.in_check()});
}

MoveList MatePath::moves() const {
  const Position& position = game_.position();
  const bool must_check = attacker_to_move() && mode_.checks_only;
  const bool restricted = from_root_ && ply() == 0 && !problem_.root_moves.empty();
  const KingGuard guard(position, game_.in_check());
  MoveList moves;
  visit_moves<Moves::all>(position, position.pieces(), [&](Move move, bool possible) {
    if (!possible || (must_check && !gives_check(position, move)) || !guard.allows(position, move)) return;
    if (!restricted || std::ranges::count(problem_.root_moves, move) > 0) moves.push_back(move);
  });
  return moves;
}

void MatePath::make(Move move) {
  const Step last = steps_.back();
  game_.make(move);
  const Game::Ply& now = game_.ply();
  const int earlier = now.reversible > 0 ? last.run : 0;
  // Against an attacker who always checks, the defender's checks can at worst draw.
  const bool in_run = !mode_.checks_only && (attacker_to_move() ? now.in_check : earlier > 0);
  Step next{now.key ^ salt_, in_run ? earlier + 1 : 0};
  if (next.run > 1) next.key ^= scramble_state(last.key);
  if (mode_.counts_no_capture_plies)
    next.key ^= scramble_state(now.no_capture << 16 | now.checks[0] << 8 | now.checks[1]);
  steps_.push_back(next);
  if (!caps_checks() || now.captured != Piece::none) return;
  const Side checked = game_.position().side_to_move();
  std::array<CheckRun, 2> checks = last.checks;
  checks[index(~checked)] = checks[index(~checked)].after(now.in_check ? checkers_of(game_.position(), checked) : 0);
  add_check_runs(checks);
}

MatePath::Arrival MatePath::arrival() const {
  // Only a loop within the defender's run of checks is part of the state.
  const Outcome outcome = judge(game_, rules_, Scope::of_solver(attacker_to_move() ? steps_.back().run : 0));
  if (outcome.cause == Outcome::Cause::forcing_run || outcome.repetition.loser == ~attacker_) return Arrival::barred;
  const bool drawn = outcome.is_over() || std::ranges::binary_search(seen_twice_, game_.ply().key);
  return drawn ? Arrival::drawn : Arrival::open;
}

bool MatePath::repeats() const {
  for (int back = game_.plies_since_occurrence(); back != 0 && back <= ply();
       back = game_.plies_since_occurrence(back)) {
    if (steps_[ply() - back].key == key()) return true;
  }
  return false;
}

}  // namespace yueqi::xiangqi
