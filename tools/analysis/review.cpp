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

bool mates(const Score& score) { return score.mate_plies.value_or(0) > 0; }
bool wins(const Score& score) { return mates(score) || (score.tablebase_plies && score.value > 0); }

std::vector<Move> shown_line(std::span<const std::string> moves) {
  return parsed_line(moves.first(std::min(moves.size(), longest_better_line)));
}

// A search that a limit or a table cut short may leave the move without its answer.
std::vector<Move> reply_to(const Line& played, PositionText position, Player& player, Limits limits) {
  constexpr std::size_t telling_plies = 4;
  if (played.moves.size() >= telling_plies) return shown_line(std::span(played.moves).subspan(1));
  position.moves.push_back(played.moves[0]);
  limits.search_moves.clear();
  const Report report = terminal::think(player, position, limits);
  return report.lines.empty() ? std::vector<Move>{} : shown_line(report.lines[0].moves);
}

// Both scores come from searches of the same position, so that the horizon treats them alike.
MoveReview review_move(const Position& before, const PositionText& position, Move move, Player& player, Limits limits) {
  const Line best = terminal::think(player, position, limits).lines.at(0);
  Line played = best;
  if (best.moves[0] != to_text(move)) {
    limits.search_moves = {to_text(move)};
    // A lone root move would otherwise be searched far deeper than the best one was.
    if (!limits.depth && !best.score.mate_plies) limits.depth = std::max(best.depth, 1);
    played = terminal::think(player, position, limits).lines.at(0);
  }
  const Side mover = before.side_to_move();
  MoveReview review{.before = before,
                    .move = move,
                    .best_score = seen_by(mover, best.score),
                    .best_line = shown_line(best.moves),
                    .score = seen_by(mover, played.score),
                    .loss = std::max(0.0, expectation(best.score, before) - expectation(played.score, before)),
                    .mark = mark_for(best.score, played.score, before),
                    .depth = best.depth};
  if (review.mark != Mark::none) review.reply = reply_to(played, position, player, limits);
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

Score seen_by(Side side, Score score) {
  if (side == Side::red) return score;
  if (score.mate_plies) score.mate_plies = -*score.mate_plies;
  if (score.tablebase_plies) score.tablebase_plies = -*score.tablebase_plies;
  score.value = -score.value;
  return score;
}

std::vector<Move> parsed_line(std::span<const std::string> moves) {
  std::vector<Move> line;
  for (const std::string& text : moves) line.push_back(xiangqi::parse_move(text).value_or(Move{}));
  return line;
}

std::vector<MoveReview> review_game(const vault::Record& record, Player& player, const Limits& limits,
                                    std::size_t first, std::size_t count) {
  std::vector<MoveReview> reviews;
  Game game(record.start());
  PositionText position{game.fen(), {}};
  int number = record.start().move_number;
  for (const Move move : record.main_line()) {
    if (position.moves.size() >= first) {
      MoveReview review = review_move(game.position(), position, move, player, limits);
      if (interrupted()) break;
      review.number = number;
      reviews.push_back(std::move(review));
      if (reviews.size() == count) break;
    }
    number += game.position().side_to_move() == Side::black;
    game.make(move);
    position.moves.push_back(to_text(move));
  }
  return reviews;
}

}  // namespace yueqi::review
