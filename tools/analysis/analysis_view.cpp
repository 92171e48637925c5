#include "tools/analysis/analysis_view.h"

#include <algorithm>
#include <utility>

#include "engine/base/text.h"
#include "tools/console/board_view.h"
#include "tools/console/language.h"
#include "tools/console/printable.h"

namespace yueqi::terminal {
namespace {

constexpr std::size_t most_vault_moves = 5;
constexpr std::size_t most_live_rows = 8;

std::string wdl_text(const std::optional<Wdl>& wdl) {
  if (!wdl) return "";
  const int win = (wdl->win + 5) / 10;
  const int loss = std::min((wdl->loss + 5) / 10, 100 - win);
  return formatted("{:>3}% {:>3}% {:>3}%  ", win, 100 - win - loss, loss);
}

std::string vault_row(const Analysis& analysis, const BookMove& known) {
  return formatted("  {}  {}\n",
                   write_moves(analysis.variant, analysis.fen, {&known.move, 1}, analysis.notation).front(),
                   counts_text(known));
}

}  // namespace

std::string right_aligned(std::string_view text, int columns) {
  return std::string(std::max(columns - columns_of(text), 0), ' ') += text;
}

std::string id_heading(const ListedPosition& listed, Style style) {
  return listed.id.empty() ? "" : style.paint(printable(listed.id), ink::bold) + '\n';
}

std::string AnalysisView::position() const {
  const std::vector<std::string>& moves = analysis_.position.moves;
  std::string text = draw_board(analysis_.variant, analysis_.fen, {style_, false, moves.empty() ? "" : moves.back()});
  text += style_.paint(analysis_.fen, ink::faint) + '\n' + standing_text(analysis_.standing) + '\n';
  if (analysis_.opening != nullptr)
    text += tr("Opening: {}", analysis_.opening->name(language_of(Stream::output))) + '\n';
  if (!analysis_.explanation.empty()) text += '\n' + join(analysis_.explanation, "\n") + '\n';
  if (!analysis_.vault.empty()) text += '\n' + style_.paint(tr("Vault"), ink::bold) + '\n';
  for (std::size_t at = 0; at < std::min(analysis_.vault.size(), most_vault_moves); ++at) {
    text += vault_row(analysis_, analysis_.vault[at]);
  }
  return text;
}

// On a terminal a whole line is folded between moves, to fit 80 columns.
std::string AnalysisView::row(const Line& line, bool whole) const {
  const std::string wdl = wdl_text(line.wdl);
  const std::size_t indent = 8 + score_columns() + wdl.size();
  const std::vector<std::string> moves = write_moves(analysis_.variant, analysis_.fen, line.moves, analysis_.notation);
  const std::size_t per_row = (80 - indent) / (columns_of(moves.front()) > 5 ? 9 : 5);

  const std::string_view colour = line.score.value >= 50 ? ink::good : line.score.value <= -50 ? ink::bad : ink::bold;
  std::string text = formatted("{:>5} {}  {}{}", line.depth,
                               style_.paint(right_aligned(score_text(line.score), score_columns()), colour), wdl,
                               style_.paint(moves.front(), ink::bold));
  for (std::size_t at = 1; at < moves.size() && (whole || at < per_row); ++at) {
    text += (style_.rich && at % per_row == 0 ? '\n' + std::string(indent, ' ') : " ") + moves[at];
  }
  return text + '\n';
}

std::string AnalysisView::heading(const Report& report) const {
  const std::string text =
      formatted("{} {}  {}{}", right_aligned(tr("Depth"), 5), right_aligned(tr("Score"), score_columns()),
                report.lines[0].wdl ? tr(" Win Draw Loss") + "  " : "", tr("Line"));
  return '\n' + style_.paint(text, ink::faint) + '\n';
}

std::string AnalysisView::progress(const Report& report) {
  if (report.lines.empty()) return "";
  if (style_.rich) {
    const std::size_t rows = std::min(report.lines.size(), most_live_rows);
    // A row that wrapped would spoil the count of rows to erase.
    std::string text = erase_live_rows() + heading(report) + "\x1b[?7l";
    for (std::size_t at = 0; at < rows; ++at) text += row(report.lines[at], false);
    live_rows_ = static_cast<int>(rows) + 2;
    return text + "\x1b[?7h";
  }
  if (options_.brief || report.lines[0].depth <= shown_depth_) return "";
  const bool is_first = std::exchange(shown_depth_, report.lines[0].depth) == 0;
  return (is_first ? heading(report) : "") + row(report.lines[0], false);
}

std::string AnalysisView::erase_live_rows() {
  return live_rows_ > 0 ? formatted("\r\x1b[{}A\x1b[J", std::exchange(live_rows_, 0)) : "";
}

std::string AnalysisView::findings() {
  const Report& report = analysis_.report;
  std::string text = erase_live_rows();
  if (report.lines.empty()) return text;
  text += heading(report);
  for (const Line& line : report.lines) text += row(line, true);
  const std::string best =
      write_moves(analysis_.variant, analysis_.fen, report.lines[0].moves, analysis_.notation).front();
  const std::string effort =
      tr("({} nodes in {:.1f} s; scores are for {})", report.nodes, report.elapsed.count() / 1e3, analysis_.mover);
  return text + tr("Best move: {}", style_.paint(best, ink::bold)) + style_.paint("  " + effort, ink::faint) + '\n';
}

}  // namespace yueqi::terminal
