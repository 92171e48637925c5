#include "tools/train/xiangqi/best_first.h"

#include "engine/xiangqi/search/score.h"
#include "engine/xiangqi/search/see.h"
#include "engine/xiangqi/search/threatened.h"

namespace yueqi::training {

using xiangqi::Move;
using xiangqi::Moves;
using xiangqi::no_score;

namespace {

// A line that has been followed further is preferred by so many points a ply.
constexpr int loyalty = 10;
// The lines that one call lengthens before it settles for the best of them.
constexpr int most_tries = 5;
// A quiet move is expected to gain what it last did, and at most so much more, at once and for each move since.
constexpr int hoped_gain = 40;
constexpr int gain_per_move = 25;
constexpr int untried_gain = 300;
// Where the network rates moves, that hope counts a quarter, beside so much for each bit of the rating.
constexpr int rated_gain = -40;
constexpr int gain_per_bit = 25;
constexpr int largest_rated_hope = 160;
constexpr int sacrifice_loss = 100;
constexpr int allowed_exchange_loss = 50;

}  // namespace

BestFirst::BestFirst(std::shared_ptr<const xiangqi::Network> network, int plies)
    : plies_(plies), has_ratings_(network && network->shape.guides), evaluator_(std::move(network)) {}

void BestFirst::forget() {
  branches_.clear();
  gains_ = {};
}

PlayedGame::Ply BestFirst::choose(const xiangqi::Game& game) {
  evaluator_.reset(game.position());
  if (branches_.empty() || game.length() != game_.length() || game.ply().key != game_.ply().key) {
    game_ = game;
    root_ = 0;
    branches_.assign(1, {Move{}, 0, static_cast<std::int16_t>(evaluate()), evaluated, 0, 0});
  }
  root_ = deepen(root_, plies_);
  const Branch& best = branches_[root_];
  game_.make(best.move);
  return {best.move, best.score};
}

// Returns the best branch after `parent`, with a line of that length behind its score; 0 if there is no move.
int BestFirst::deepen(int parent, int depth) {
  if (branches_[parent].first_branch == 0) expand(parent);
  if (branches_[parent].branch_count == 0) return 0;
  for (int lengthened = 0;;) {
    const int at = most_promising(parent, 0);
    if (branches_[at].depth >= depth) return at;
    if (branches_[at].depth < 1) {
      look_closer(at, branches_[parent].eval);
      continue;
    }
    // When several moves have disappointed, the position is worse than it looked, and the others would too.
    if (lengthened++ >= most_tries) {
      const int settled = most_promising(parent, depth);
      if (!xiangqi::is_loss(branches_[settled].score)) return settled;
    }
    make(branches_[at].move);
    const int reply = deepen(at, depth - 1);
    unmake();
    const int score = reply == 0 ? xiangqi::mate_score - 1 : -branches_[reply].score;
    branches_[at].score = static_cast<std::int16_t>(score);
    branches_[at].depth = static_cast<std::int8_t>(reply == 0 || xiangqi::is_mate(score) ? solved : depth);
  }
}

void BestFirst::expand(int parent) {
  const xiangqi::Position& position = game_.position();
  const int first = static_cast<int>(branches_.size());
  const int eval = branches_[parent].eval;
  xiangqi::Threatened danger;
  danger.assess(position);
  const xiangqi::MoveList moves = legal_moves(position);
  std::array<Move, xiangqi::max_moves> quiets;
  std::array<std::int16_t, xiangqi::max_moves> ratings;
  const auto is_rated = [&](Move move) { return eval != no_score && position.is_empty(move.to()); };
  evaluator_.rate(position, std::span(quiets.begin(), std::ranges::copy_if(moves, quiets.begin(), is_rated).out),
                  ratings.data());
  const std::int16_t* rating = ratings.data();
  for (const Move move : moves) {
    const bool attacked = danger.level(position.at(move.from()), move.to()) != 0;
    const int hope = guess(move, eval, attacked, is_rated(move) ? *rating++ : 0);
    branches_.push_back({move, static_cast<std::int16_t>(hope), no_score, guessed, 0, 0});
  }
  branches_[parent].first_branch = first;
  branches_[parent].branch_count = static_cast<std::uint8_t>(branches_.size() - first);
}

// The most that the move can be hoped to score.
int BestFirst::guess(Move move, int eval, bool attacked, int rating) {
  const xiangqi::Position& position = game_.position();
  if (eval == no_score) return xiangqi::Evaluator::largest_score;
  const bool captures = !position.is_empty(move.to());
  const bool checks = gives_check(position, move);
  if ((attacked || captures) && !checks && !see_at_least(position, move, -allowed_exchange_loss))
    return eval - sacrifice_loss;
  if (captures || checks) return xiangqi::Evaluator::largest_score;
  const Gain gain = gain_of(move);
  const int waited = gain_per_move * std::abs(game_.length() + 1 - gain.ply) / 2;
  const int hope = gain.ply == 0 ? untried_gain : std::min(gain.points + hoped_gain + waited, untried_gain);
  if (!has_ratings_) return eval + hope;
  return eval + rated_gain + rating * gain_per_bit / xiangqi::rating_per_bit +
         std::clamp(hope, -largest_rated_hope, largest_rated_hope) / 4;
}

// Of the branches that have been followed so far; with 0, of all.
int BestFirst::most_promising(int parent, int depth) const {
  const int first = branches_[parent].first_branch;
  int best = INT_MIN;
  for (int at = 0; at < branches_[parent].branch_count; ++at) {
    const Branch& branch = branches_[first + at];
    const int promise = branch.score + loyalty * std::clamp<int>(branch.depth - 1, 0, plies_);
    best = std::max(best, depth == 0 || branch.depth >= depth ? promise * 128 + at : INT_MIN);
  }
  return first + (best & 127);
}

// Takes a guess to an evaluation, and that to a quiescence search.
void BestFirst::look_closer(int at, int eval_before) {
  using namespace xiangqi;
  Branch& branch = branches_[at];
  const bool quiet = game_.position().is_empty(branch.move.to());
  make(branch.move);
  int score = 0;
  if (branch.depth == evaluated) {
    score = -quiesce(-infinity, infinity, branch.eval, 8);
    branch.depth = 1;
  } else if (const Outcome outcome = judge(game_, rules_, {false, INT_MAX, INT_MAX, Scrutiny::quick});
             outcome.is_over()) {
    score = !outcome.winner ? 0 : outcome.winner == game_.position().side_to_move() ? -rule_win_score : rule_win_score;
    branch.depth = solved;
  } else {
    branch.eval = static_cast<std::int16_t>(evaluate());
    score = game_.in_check() ? Evaluator::largest_score : -branch.eval;
    branch.depth = evaluated;
  }
  unmake();
  branch.score = static_cast<std::int16_t>(score);
  if (quiet && branch.depth == evaluated && branch.eval != no_score && eval_before != no_score) {
    gain_of(branch.move) = {static_cast<std::int16_t>(score - eval_before),
                            static_cast<std::int16_t>(game_.length() + 1)};
  }
}

int BestFirst::quiesce(int alpha, int beta, int eval, int plies_left) {
  using namespace xiangqi;
  const Position& position = game_.position();
  const bool checked = eval == no_score;
  int best = checked ? 1 - mate_score : eval;
  if (best >= beta || (plies_left <= 0 && !checked)) return best;

  std::array<int, max_moves> moves;
  int count = 0;
  const auto add = [&](Move move) {
    moves[count++] = see_value(position.at(move.to()), move.to()) << 16 | move.code();
  };
  if (checked) {
    const EvasionFilter filter(position);
    visit_moves<Moves::all>(position, position.pieces(), [&](Move move, bool possible) {
      if (possible && filter.may_evade(move)) add(move);
    });
  } else {
    visit_moves<Moves::captures>(position, position.pieces(), [&](Move move, bool possible) {
      if (possible) add(move);
    });
  }
  std::sort(moves.begin(), moves.begin() + count, std::greater());
  for (const int entry : std::span(moves).first(count)) {
    const Move move = Move::from_code(static_cast<std::uint16_t>(entry));
    if (!checked && eval + (entry >> 16) + 150 <= alpha) break;
    if (!is_loss(best) && !see_at_least(position, move, -allowed_exchange_loss)) continue;
    if (in_check_after(position, position.side_to_move(), move)) continue;
    make(move);
    const int score = plies_left < -4 ? 0 : -quiesce(-beta, -std::max(alpha, best), evaluate(), plies_left - 1);
    unmake();
    best = std::max(best, score);
    if (best >= beta) break;
  }
  return best;
}

int BestFirst::evaluate() {
  if (game_.in_check()) return no_score;
  return xiangqi::faded(evaluator_.evaluate(game_.position()), game_.no_capture_plies(), rules_.no_capture_limit());
}

void BestFirst::make(Move move) {
  evaluator_.push(game_.position(), move);
  game_.make(move);
}

void BestFirst::unmake() {
  game_.unmake();
  evaluator_.pop();
}

BestFirst::Gain& BestFirst::gain_of(Move move) {
  return gains_[index(game_.position().side_to_move())][point_of(move.from())][point_of(move.to())];
}

}  // namespace yueqi::training
