#include <algorithm>

#include "engine/base/text.h"
#include "tools/analysis/harm.h"
#include "tools/analysis/review_reports.h"
#include "tools/console/language.h"
#include "tools/console/printable.h"
#include "tools/console/wording.h"
#include "vault/book/openings.h"
#include "vault/notation/glyphs.h"

namespace yueqi::review {
namespace {

namespace ink = terminal::ink;
using terminal::padded;
using terminal::right_aligned;
using terminal::score_text;
using terminal::Style;
using xiangqi::Side;

std::string opening_moves(const xiangqi::Position& position, std::span<const xiangqi::Move> line,
                          vault::Notation notation) {
  constexpr std::size_t shown_moves = 5;
  return join(vault::write_line(position, line.first(std::min(line.size(), shown_moves)), notation));
}

std::string marked_move_row(const MoveReview& review, vault::Notation notation, Style style, int columns) {
  const MarkWords words = words_of(review.mark);
  const std::string_view colour = review.mark == Mark::blunder   ? ink::bad
                                  : review.mark == Mark::mistake ? ink::warning
                                                                 : "";
  const int name_columns = terminal::columns_of(for_output(looked_up(words_of(Mark::inaccuracy).name)));
  std::string row =
      formatted("{:>3}{:<3} {}{:<2}  {} {} -> {} {}\n", review.number, review.mover() == Side::red ? "." : "...",
                vault::write_move(review.before, review.move, notation), words.sign,
                style.paint(padded(for_output(looked_up(words.name)), name_columns), colour),
                right_aligned(score_text(review.best_score), columns), padded(score_text(review.score), columns),
                tr("better: {}", opening_moves(review.before, review.best_line, notation)));
  // Scripts count on a row a move.
  if (!style.rich || review.mark != Mark::blunder) return row;
  xiangqi::Position after = review.before;
  after.make(review.move);
  const std::string why = for_output(harm_of(review).words) + ' ' + opening_moves(after, review.reply, notation);
  return row + "       " + style.paint(why, ink::faint) + '\n';
}

void add_headings(std::vector<std::string>& row) {
  row.insert(row.end(), {tr("Moves"), tr("Best"), tr("Inaccuracies"), tr("Mistakes"), tr("Blunders"), tr("Mean loss")});
}

void add_cells(std::vector<std::string>& row, const SideSummary& summary) {
  for (const int count : {summary.moves, summary.best_moves, summary.marks[1], summary.marks[2], summary.marks[3]}) {
    row.push_back(std::to_string(count));
  }
  row.push_back(formatted("{:.1f}%", summary.mean_loss()));
}

}  // namespace

void SideSummary::add(std::span<const MoveReview> reviews, Side side) {
  for (const MoveReview& review : reviews) {
    if (review.mover() != side) continue;
    ++moves;
    best_moves += review.move == review.best_line.front();
    ++marks[static_cast<int>(review.mark)];
    loss += review.loss;
  }
}

SideSummary summarise(std::span<const MoveReview> moves, Side side) {
  SideSummary summary;
  summary.add(moves, side);
  return summary;
}

void Roster::add(const ReviewedGame& game) {
  using vault::Result;
  for (const Side side : xiangqi::both_sides) {
    // Records pad names with spaces of either width, even inside.
    const std::string name = vault::folded(player_name(game.record, side));
    PlayerSummary& player = players_[lower_case(join(split_words(name), ""))];
    if (player.games == 0) player.name = join(split_words(name));
    ++player.games;
    player.wins += game.record.result == (side == Side::red ? Result::red_wins : Result::black_wins);
    player.losses += game.record.result == (side == Side::red ? Result::black_wins : Result::red_wins);
    player.draws += game.record.result == Result::draw;
    player.play.add(game.moves, side);
  }
}

std::vector<PlayerSummary> Roster::players() const {
  std::multimap<int, const PlayerSummary*> by_games;
  for (const auto& [name, player] : players_) by_games.emplace(-player.games, &player);
  std::vector<PlayerSummary> sorted;
  sorted.reserve(by_games.size());
  for (const auto& [games, player] : by_games) sorted.push_back(*player);
  return sorted;
}

std::string player_name(const vault::Record& record, Side side) {
  const std::string_view name = trim(record.tag(name_of(side)));
  return name.empty() || name == "?" ? for_output(looked_up(name_of(side))) : printable(name);
}

std::string opening_name(const vault::Record& record, Language language) {
  const vault::Opening* opening = vault::opening_of(record.start().position, record.main_line());
  return opening == nullptr ? "" : std::string(opening->name(language));
}

terminal::TextTable sides_table(const ReviewedGame& game) {
  terminal::TextTable table{{""}};
  add_headings(table[0]);
  for (const Side side : xiangqi::both_sides) {
    table.push_back({for_output(looked_up(name_of(side)))});
    add_cells(table.back(), summarise(game.moves, side));
  }
  return table;
}

terminal::TextTable players_table(const Roster& roster) {
  terminal::TextTable table{{tr("Player"), tr("Games"), tr("W-D-L")}};
  add_headings(table[0]);
  for (const PlayerSummary& player : roster.players()) {
    table.push_back(
        {player.name, std::to_string(player.games), formatted("{}-{}-{}", player.wins, player.draws, player.losses)});
    add_cells(table.back(), player.play);
  }
  return table;
}

std::string summary_text(const ReviewedGame& game, Style style) {
  const std::string title = formatted("{} - {}  {}", player_name(game.record, Side::red),
                                      player_name(game.record, Side::black), result_text(game.record.result));
  std::string text = style.paint(title, ink::bold) + '\n';
  const std::size_t length = game.record.main_line().size();
  text += for_output(
      game.moves.size() < length
          ? plural(length, "Reviewed the first {1} of {0} move; scores are for Red.",
                   "Reviewed the first {1} of {0} moves; scores are for Red.", game.moves.size())
          : plural(length, "Reviewed {} move; scores are for Red.", "Reviewed {} moves; scores are for Red."));
  if (const std::string opening = opening_name(game.record, language_of(Stream::output)); !opening.empty())
    text += '\n' + tr("Opening: {}", opening);
  text += "\n\n";
  const bool has_table_score = std::ranges::any_of(game.moves, [](const MoveReview& review) {
    return review.score.tablebase_plies || review.best_score.tablebase_plies;
  });
  for (const MoveReview& review : game.moves) {
    if (review.mark != Mark::none) text += marked_move_row(review, game.notation, style, has_table_score ? 11 : 7);
  }
  if (!text.ends_with("\n\n")) text += '\n';
  return text + table_text(sides_table(game), style);
}

}  // namespace yueqi::review
