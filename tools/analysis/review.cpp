#include "tools/analysis/review.h"

#include <algorithm>

#include "engine/xiangqi/board/move_text.h"
#include "engine/xiangqi/classic/phase.h"
#include "engine/xiangqi/search/wdl.h"
#include "tools/console/console.h"
#include "tools/console/search_options.h"

namespace yueqi::review {
namespace {

using xiangqi::Game;
using xiangqi::Move;
using xiangqi::Position;
using xiangqi::Side;

constexpr std::size_t longest_better_line = 10;

Score for_red(Score score, Side side) {
  if (side == Side::red) return score;
  if (score.mate_plies) score.mate_plies = -*score.mate_plies;
  if (score.tablebase_plies) score.tablebase_plies = -*score.tablebase_plies;
  score.value = -score.value;
  return score;
}

bool mates(const Score& score) { return score.mate_plies.value_or(0) > 0; }
bool wins(const Score& score) { return mates(score) || (score.tablebase_plies && score.value > 0); }

// Both scores come from searches of the same position, so that the horizon treats them alike.
MoveReview review_move(const Game& game, const PositionText& position, Move move, Player& player, Limits limits) {
  const Line best = terminal::think(player, position, limits).lines.at(0);
  Score played = best.score;
  if (best.moves[0] != to_text(move)) {
    limits.search_moves = {to_text(move)};
    // A lone root move would otherwise be searched far deeper than the best one was.
    if (!limits.depth && !best.score.mate_plies) limits.depth = std::max(best.depth, 1);
    played = terminal::think(player, position, limits).lines.at(0).score;
  }
  const Position& before = game.position();
  const Side mover = before.side_to_move();
  MoveReview review{.before = before,
                    .move = move,
                    .best_score = for_red(best.score, mover),
                    .score = for_red(played, mover),
                    .loss = std::max(0.0, expectation(best.score, before) - expectation(played, before)),
                    .mark = mark_for(best.score, played, before)};
  for (const std::string& text : std::span(best.moves).first(std::min(best.moves.size(), longest_better_line))) {
    review.best_line.push_back(xiangqi::parse_move(text).value_or(Move{}));
  }
  return review;
}

}  // namespace

double expectation(const Score& score, const Position& position) {
  if (score.mate_plies || score.tablebase_plies) return wins(score);
  const Wdl wdl = xiangqi::wdl_of(score.value, xiangqi::phase_of(position));
  return (wdl.win + wdl.draw / 2.0) / 1000;
}

Mark mark_for(const Score& best, const Score& played, const Position& position) {
  const double loss = expectation(best, position) - expectation(played, position);
  if (loss >= 0.20) return Mark::blunder;
  if (loss >= 0.12) return Mark::mistake;
  return loss >= 0.06 || (mates(best) && !wins(played)) ? Mark::inaccuracy : Mark::none;
}

std::vector<MoveReview> review_game(const vault::Record& record, Player& player, const Limits& limits,
                                    const std::function<void(std::size_t)>& progress) {
  std::vector<MoveReview> reviews;
  Game game(record.start());
  PositionText position{game.fen(), {}};
  int number = record.start().move_number;
  for (const Move move : record.main_line()) {
    if (progress) progress(reviews.size());
    MoveReview review = review_move(game, position, move, player, limits);
    if (interrupted()) break;
    review.number = number;
    number += review.mover() == Side::black;
    reviews.push_back(std::move(review));
    game.make(move);
    position.moves.push_back(to_text(move));
  }
  return reviews;
}

}  // namespace yueqi::review
