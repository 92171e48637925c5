// One game's review as text.
#include <algorithm>

#include "engine/base/text.h"
#include "tools/console/language.h"
#include "tools/display/rules_tag.h"
#include "tools/display/wording.h"
#include "tools/review/harm.h"
#include "tools/review/review_reports.h"

namespace yueqi::review {
namespace {

namespace ink = terminal::ink;
using terminal::padded;
using terminal::right_aligned;
using terminal::Style;

std::string opening_moves(std::span<const std::string> line) {
  constexpr std::size_t shown_moves = 5;
  return join(line.first(std::min(line.size(), shown_moves)));
}

// "12..." in xiangqi, and "12. Army 4" in checkers.
std::string move_place(const Subject& game, const MoveReview& review) {
  if (game.traits().fen_sets_seats)
    return formatted("{:>3}. {} ", review.number, for_output(seat_title(game.seats[review.seat].seat)));
  return formatted("{:>3}{:<3}", review.number, review.seat == 0 ? "." : "...");
}

std::string marked_move_row(const ReviewedGame& game, const MoveReview& review, Style style, int columns) {
  const MarkWords words = words_of(review.mark);
  const std::string_view colour = review.mark == Mark::blunder   ? ink::bad
                                  : review.mark == Mark::mistake ? ink::warning
                                                                 : "";
  const int name_columns = terminal::columns_of(for_output(looked_up(words_of(Mark::inaccuracy).name)));
  std::string row = formatted(
      "{} {}{:<2}  {} {} -> {} {}\n", move_place(game.input, review), game.written(review, {&review.move, 1})[0],
      words.sign, style.paint(padded(for_output(looked_up(words.name)), name_columns), colour),
      right_aligned(game.figure(review, review.best), columns), padded(game.figure(review, review.played), columns),
      tr("better: {}", opening_moves(game.written(review, review.best_line))));
  // Scripts count on a row a move.
  if (!style.rich || review.mark != Mark::blunder) return row;
  const std::string why =
      for_output(harm_of(game.input, review, game.notation).words) + "  " + opening_moves(game.written_reply(review));
  return row + "       " + style.paint(why, ink::faint) + '\n';
}

Sentence extent_of(const ReviewedGame& game) {
  const std::size_t length = game.input.line.moves.size();
  const std::size_t done = game.moves.size();
  if (game.input.traits().gives_chances) {
    return sentence("Reviewed {} of {}; each figure is the mover's chance to win.", done,
                    plural(length, "{} move", "{} moves"));
  }
  return done < length
             ? plural(length, "Reviewed the first {1} of {0} move; scores are for Red.",
                      "Reviewed the first {1} of {0} moves; scores are for Red.", done)
             : plural(length, "Reviewed {} move; scores are for Red.", "Reviewed {} moves; scores are for Red.");
}

}  // namespace

std::string summary_text(const ReviewedGame& game, Style style) {
  const Subject& input = game.input;
  const std::string result = input.seat_count() == 2 ? formatted("  {}", result_text(input.record.result)) : "";
  std::string text = style.paint(input.players(" - ") + result, ink::bold) + '\n';
  text += rules_line(input.record.variant(), input.record.rules);
  if (!input.ending.empty()) text += tr("Game over: {}", input.ending) + '\n';
  text += for_output(extent_of(game));
  if (const std::string opening = input.opening(language_of(Stream::output)); !opening.empty())
    text += '\n' + tr("Opening: {}", opening);
  text += "\n\n";
  const bool has_table_score = std::ranges::any_of(game.moves, [](const MoveReview& review) {
    return review.played.score.tablebase_plies || review.best.score.tablebase_plies;
  });
  const int columns = input.traits().gives_chances ? 4 : has_table_score ? 11 : 7;
  for (const MoveReview& review : game.moves) {
    if (review.mark != Mark::none) text += marked_move_row(game, review, style, columns);
  }
  if (!text.ends_with("\n\n")) text += '\n';
  return text + table_text(sides_table(input, game.moves), style);
}

}  // namespace yueqi::review
