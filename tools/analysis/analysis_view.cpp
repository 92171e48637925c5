#include "tools/analysis/analysis_view.h"

#include <algorithm>
#include <climits>
#include <utility>

#include "engine/base/text.h"
#include "tools/console/language.h"
#include "tools/console/printable.h"
#include "tools/display/board_view.h"
#include "tools/display/rules_tag.h"
#include "tools/display/text_table.h"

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

// The protocol's own lines are English.
bool keeps_protocol_lines() { return language_of(Stream::output) == Language::english; }

// An Evaluation's terms come as data. These are their names, for the catalogues.
[[maybe_unused]] constexpr std::array term_names{marked("Material"),
                                                 marked("Piece squares"),
                                                 marked("Missing guards"),
                                                 marked("Invasion"),
                                                 marked("Knight control"),
                                                 marked("Rook mobility"),
                                                 marked("Cannon mobility"),
                                                 marked("Knight threats"),
                                                 marked("Knight protection"),
                                                 marked("Rook threats"),
                                                 marked("Rook protection"),
                                                 marked("Cannon threats"),
                                                 marked("Cannon protection"),
                                                 marked("Knight pins"),
                                                 marked("Rook pins"),
                                                 marked("Cannon pins"),
                                                 marked("Hollow cannon"),
                                                 marked("Tempo"),
                                                 marked("cells"),
                                                 marked("rear"),
                                                 marked("gap"),
                                                 marked("misfits"),
                                                 marked("best-leap"),
                                                 marked("leaps"),
                                                 marked("rear-leaps"),
                                                 marked("tempo")};

std::string evaluation_text(const Evaluation& evaluation, const Variant& variant, Style style) {
  if (keeps_protocol_lines()) return join(traits_of(variant).evaluation_lines(evaluation), "\n") + '\n';
  TextTable table{{tr("Term")}};
  for (const std::string& seat : evaluation.seats) table[0].push_back(for_output(seat_title(seat)));
  const auto add_row = [&](const Sentence& name, const std::vector<int>& values) {
    table.push_back({for_output(name)});
    for (const int value : values) table.back().push_back(std::to_string(value));
  };
  for (const auto& [name, values] : evaluation.terms) add_row(looked_up(name), values);
  add_row(sentence("Total"), evaluation.totals);
  std::string text = table_text(table, style);
  if (const auto& phase = evaluation.phase)
    text += tr("Phase {} of {} (0 is the ending)", phase->value, phase->full) + '\n';
  const Sentence mover = seat_title(evaluation.seats[evaluation.seat_to_move]);
  text += tr("Classic evaluation {} for {}", evaluation.classic, mover) + '\n';
  return evaluation.network ? text + tr("Network evaluation {} for {}", *evaluation.network, mover) + '\n' : text;
}

// A script gets the counts, and a person percentages.
std::string vault_text(const Analysis& analysis, Style style) {
  std::vector<BookMove> moves = analysis.vault;
  std::ranges::stable_sort(moves, std::greater{},
                           [](const BookMove& known) { return known.eval ? known.eval->value : INT_MIN; });
  moves.resize(std::min(moves.size(), most_vault_moves));
  const bool has_evals = moves.front().eval.has_value();
  const bool has_weights = std::ranges::any_of(moves, [](const BookMove& known) { return known.weight > 0; });
  TextTable table{{tr("Move"), tr("Games"), tr("Won"), tr("Drawn"), tr("Lost")}};
  if (has_weights) table[0].push_back(tr("Weight"));
  if (has_evals) table[0].insert(table[0].end(), {tr("Eval"), tr("Nodes")});
  std::string counts;
  std::string notes;
  for (const BookMove& known : moves) {
    const std::string move = write_moves(analysis.variant, analysis.fen, {&known.move, 1}, analysis.notation).front();
    counts += formatted("  {}  {}\n", move, counts_text(known));
    table.push_back({move, std::to_string(known.games)});
    const double finished = 0.0 + known.wins + known.draws + known.losses;
    for (const double count : {known.wins, known.draws, known.losses}) {
      table.back().push_back(finished > 0 ? formatted("{:.0f}%", 100 * count / finished) : "-");
    }
    if (has_weights) table.back().push_back(std::to_string(known.weight));
    if (has_evals)
      table.back().insert(table.back().end(),
                          {known.eval ? score_text(*known.eval) : "-", std::to_string(known.nodes)});
    if (!known.note.empty()) notes += formatted("  {}: {}\n", move, printable(known.note));
  }
  return (keeps_protocol_lines() && !style.rich ? counts : table_text(table, style)) + notes;
}

}  // namespace

std::string id_heading(const ListedPosition& listed, Style style) {
  return listed.id.empty() ? "" : style.paint(printable(listed.id), ink::bold) + '\n';
}

std::string AnalysisView::position() const {
  const std::vector<std::string>& moves = analysis_.position.moves;
  std::string text = draw_board(analysis_.variant, analysis_.fen, {style_, false, moves.empty() ? "" : moves.back()});
  text += style_.paint(analysis_.fen, ink::faint) + '\n' + rules_line(analysis_.variant, analysis_.rules) +
          standing_text(analysis_.standing) + '\n';
  if (analysis_.opening != nullptr)
    text += tr("Opening: {}", analysis_.opening->name(language_of(Stream::output))) + '\n';
  if (analysis_.evaluation) text += '\n' + evaluation_text(*analysis_.evaluation, analysis_.variant, style_);
  if (!analysis_.vault.empty())
    text += '\n' + style_.paint(tr("Vault"), ink::bold) + '\n' + vault_text(analysis_, style_);
  return text;
}

// Win, draw and loss, or a column for each army or team: their headings, or their figures in that line.
std::string AnalysisView::odds_columns(const Line& line, bool is_heading) const {
  if (line.chances.empty()) return line.wdl && is_heading ? tr(" Win Draw Loss") + "  " : wdl_text(line.wdl);
  // Scripts count the fields of a row.
  if (keeps_protocol_lines() && !is_terminal(Stream::output)) return "";
  std::string text;
  for (const auto& [seat, word] : analysis_.parties) {
    text += right_aligned(is_heading ? word : chance_text(line.chances[seat]), std::max(columns_of(word), 4)) + ' ';
  }
  return text + ' ';
}

// On a terminal a whole line is folded between moves, to fit 80 columns.
std::string AnalysisView::row(const Line& line, bool whole) const {
  const std::string wdl = odds_columns(line, false);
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
                odds_columns(report.lines[0], true), tr("Line"));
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
  if (!report.lines[0].chances.empty()) text += chances_text(analysis_.parties, report.lines[0].chances) + '\n';
  const std::string best =
      write_moves(analysis_.variant, analysis_.fen, report.lines[0].moves, analysis_.notation).front();
  const std::string effort =
      tr("({} nodes in {:.1f} s; scores are for {})", report.nodes, report.elapsed.count() / 1e3, analysis_.mover);
  return text + tr("Best move: {}", style_.paint(best, ink::bold)) + style_.paint("  " + effort, ink::faint) + '\n';
}

}  // namespace yueqi::terminal
