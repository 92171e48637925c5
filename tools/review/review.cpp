#include "tools/review/review.h"

#include <algorithm>

#include "engine/xiangqi/board/move_text.h"
#include "engine/xiangqi/classic/phase.h"
#include "engine/xiangqi/search/wdl.h"
#include "tools/console/console.h"
#include "tools/console/search_options.h"

namespace yueqi::review {
namespace {

bool mates(const Score& score) { return score.mate_plies.value_or(0) > 0; }
bool wins(const Score& score) { return mates(score) || (score.tablebase_plies && score.value > 0); }

Mark mark_for_loss(double loss, const Score& best, const Score& played) {
  if (loss >= 0.20) return Mark::blunder;
  if (loss >= 0.12) return Mark::mistake;
  return loss >= 0.06 || (mates(best) && !wins(played)) ? Mark::inaccuracy : Mark::none;
}

// The best line, and that of the move played. Both come from the same position, so that the horizon treats them alike.
std::pair<Line, Line> rival_lines(const std::string& move, const Subject& game, const Referee& position, Player& player,
                                  Limits limits) {
  const Line best = terminal::think(player, position, limits).lines.at(0);
  if (best.moves[0] == move || move == "resign") return {best, best};
  if (game.traits().gives_chances) {
    // Its searches hurry over a lone move, and average over unequal trees. Two lines of one search get equal care.
    Limits both = limits;
    both.search_moves = {best.moves[0], move};
    both.multi_pv = 2;
    const std::vector<Line> lines = terminal::think(player, position, both).lines;
    if (!lines.empty() && lines[0].moves[0] == move) return {lines[0], lines[0]};
    if (lines.size() == 2) return {lines[0], lines[1]};
  }
  limits.search_moves = {move};
  // A lone root move would otherwise be searched far deeper than the best one was.
  if (!limits.depth && !best.score.mate_plies) limits.depth = std::max(best.depth, 1);
  return {best, terminal::think(player, position, limits).lines.at(0)};
}

void judge_move(MoveReview& review, const Subject& game, const Referee& position, Player& player,
                const Limits& limits) {
  const auto [best, played] = rival_lines(review.move, game, position, player, limits);
  review.best = outlook_of(best, game, review);
  review.best_line = shown_line(best.moves);
  review.played = outlook_of(played, game, review);
  set_mark(review, game);
  review.depth = best.depth;
  if (review.mark == Mark::none) return;
  review.best_line = shown_line(with_answer(best, position, player, limits));
  const std::vector<std::string> answered = with_answer(played, position, player, limits);
  review.reply = shown_line(std::span(answered).subspan(1));
}

}  // namespace

std::vector<std::string> MoveReview::played_line() const {
  std::vector<std::string> line{move};
  line.insert(line.end(), reply.begin(), reply.end());
  return line;
}

double expectation(const Score& score, const xiangqi::Position& position) {
  if (score.mate_plies || score.tablebase_plies) return wins(score);
  const Wdl wdl = xiangqi::wdl_of(score.value, xiangqi::phase_of(position));
  return (wdl.win + wdl.draw / 2.0) / 1000;
}

Mark mark_for(const Score& best, const Score& played, const xiangqi::Position& position) {
  return mark_for_loss(expectation(best, position) - expectation(played, position), best, played);
}

std::vector<std::string> with_answer(const Line& line, const Referee& position, Player& player, Limits limits) {
  constexpr std::size_t telling_plies = 4;
  if (line.moves.size() >= telling_plies) return line.moves;
  const auto after = position.clone();
  after->play(line.moves[0]);
  limits.search_moves.clear();
  const Report report = terminal::think(player, *after, limits);
  std::vector<std::string> moves{line.moves[0]};
  if (!report.lines.empty()) moves.insert(moves.end(), report.lines[0].moves.begin(), report.lines[0].moves.end());
  return moves;
}

std::vector<std::string> shown_line(std::span<const std::string> moves) {
  const auto shown = moves.first(std::min(moves.size(), longest_better_line));
  return {shown.begin(), shown.end()};
}

Outlook outlook_of(const Line& line, const Subject& game, const MoveReview& review) {
  Outlook outlook{line.score};
  if (game.traits().gives_chances) {
    for (const int chance : line.chances) outlook.shares.push_back(chance / 1000.0);
    outlook.shares.resize(game.seat_count());
    return outlook;
  }
  const double share = expectation(line.score, xiangqi::parse_fen(review.fen).position);
  outlook.shares.assign(2, 1 - share);
  outlook.shares[review.seat] = share;
  return outlook;
}

void set_mark(MoveReview& review, const Subject& game) {
  review.loss = std::max(0.0, review.best.shares[review.seat] - review.played.shares[review.seat]);
  // Each of many sides has less to lose.
  review.mark = mark_for_loss(review.loss * game.side_count() / 2, review.best.score, review.played.score);
}

Limits closer_look(Limits limits, int times) {
  if (limits.depth) *limits.depth += times / 2;
  if (limits.nodes) *limits.nodes *= times;
  if (limits.move_time) *limits.move_time *= times;
  return limits;
}

std::vector<xiangqi::Move> parsed_line(std::span<const std::string> moves) {
  std::vector<xiangqi::Move> line;
  for (const std::string& text : moves) line.push_back(xiangqi::parse_move(text).value_or(xiangqi::Move{}));
  return line;
}

std::vector<MoveReview> review_game(const Subject& game, Player& player, const Limits& limits, std::size_t first,
                                    std::size_t count) {
  const std::span<const std::string> moves = game.line.moves;
  const auto referee = game.position_after(first);
  std::vector<MoveReview> reviews;
  for (std::size_t ply = first; ply < moves.size() && reviews.size() < count; ++ply) {
    MoveReview review{referee->fen(), moves[ply], game.seat_at(ply), game.round_at(ply)};
    judge_move(review, game, *referee, player, limits);
    if (interrupted()) break;
    reviews.push_back(std::move(review));
    referee->play(moves[ply]);
  }
  return reviews;
}

}  // namespace yueqi::review
