#include <algorithm>

#include "engine/base/format.h"
#include "engine/base/text.h"
#include "tools/analysis/review_reports.h"
#include "tools/console/printable.h"
#include "tools/console/wording.h"

namespace yueqi::review {
namespace {

namespace ink = terminal::ink;
using terminal::padded;
using terminal::score_text;
using terminal::Style;
using xiangqi::Side;

std::string marked_move_row(const MoveReview& review, vault::Notation notation, Style style, int columns) {
  constexpr std::size_t shown_moves = 5;
  const MarkWords words = words_of(review.mark);
  const std::string move = vault::write_move(review.before, review.move, notation);
  const auto better = std::span(review.best_line).first(std::min(review.best_line.size(), shown_moves));
  return formatted("{:>3}{:<3} {}{:<2}  {} {:>{}} -> {:<{}} better: {}\n", review.number,
                   review.mover() == Side::red ? "." : "...", move, words.sign,
                   style.paint(padded(words.name, 10), review.mark == Mark::blunder   ? ink::bad
                                                       : review.mark == Mark::mistake ? ink::warning
                                                                                      : ""),
                   score_text(review.best_score), columns, score_text(review.score), columns,
                   join(vault::write_line(review.before, better, notation)));
}

}  // namespace

SideSummary summarise(std::span<const MoveReview> moves, Side side) {
  SideSummary summary;
  for (const MoveReview& review : moves) {
    if (review.mover() != side) continue;
    ++summary.moves;
    summary.best_moves += review.move == review.best_line.front();
    ++summary.marks[static_cast<int>(review.mark)];
    summary.loss += review.loss;
  }
  return summary;
}

std::string player_name(const vault::Record& record, Side side) {
  const std::string_view name = trim(record.tag(name_of(side)));
  return printable(name.empty() || name == "?" ? name_of(side) : name);
}

std::string summary_text(const ReviewedGame& game, Style style) {
  const std::string title = formatted("{} - {}  {}", player_name(game.record, Side::red),
                                      player_name(game.record, Side::black), result_text(game.record.result));
  std::string text = style.paint(title, ink::bold) + '\n';
  const std::size_t length = game.record.main_line().size();
  text += formatted("Reviewed {}{}; scores are for Red.\n\n",
                    game.moves.size() < length ? formatted("the first {} of ", game.moves.size()) : "",
                    counted(length, "move"));
  const bool has_table_score = std::ranges::any_of(game.moves, [](const MoveReview& review) {
    return review.score.tablebase_plies || review.best_score.tablebase_plies;
  });
  for (const MoveReview& review : game.moves) {
    if (review.mark != Mark::none) text += marked_move_row(review, game.notation, style, has_table_score ? 11 : 7);
  }
  if (!text.ends_with("\n\n")) text += '\n';
  text += style.paint("       Moves  Best  Inaccuracies  Mistakes  Blunders  Mean loss", ink::faint) + '\n';
  for (const Side side : xiangqi::both_sides) {
    const SideSummary summary = summarise(game.moves, side);
    text += formatted("{:<5} {:>6} {:>5} {:>13} {:>9} {:>9} {:>9.1f}%\n", name_of(side), summary.moves,
                      summary.best_moves, summary.marks[1], summary.marks[2], summary.marks[3], summary.mean_loss());
  }
  return text;
}

}  // namespace yueqi::review
