#include "tools/analysis/analyse.h"

#include <algorithm>
#include <iostream>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/standard_streams.h"
#include "engine/base/text.h"
#include "tools/analysis/json_output.h"
#include "tools/analysis/text_input.h"
#include "tools/console/board_view.h"
#include "vault/notation/glyphs.h"
#include "vault/records/encoding.h"

namespace yueqi::terminal {
namespace {

constexpr Milliseconds usual_time{3000};
constexpr std::size_t most_vault_moves = 5;
constexpr std::size_t most_live_rows = 8;

std::string wdl_text(const std::optional<Wdl>& wdl) {
  if (!wdl) return "";
  const int win = (wdl->win + 5) / 10;
  const int loss = std::min((wdl->loss + 5) / 10, 100 - win);
  return formatted("{:>3}% {:>3}% {:>3}%  ", win, 100 - win - loss, loss);
}

std::string vault_row(const Analysis& analysis, const BookMove& known) {
  return formatted("  {}  {}", write_moves(analysis.variant, analysis.fen, {&known.move, 1}, analysis.notation).front(),
                   counts_text(known));
}

Analyser::Tally analyse_file(Analyser& analyser, const std::string& name, const std::string& encoding) {
  const std::string bytes = read_file(to_path(name), DecodedInput::most_bytes_at_once);
  if (!bytes.empty() && !vault::is_text(bytes)) fail("{} is not a text file", name);
  vault::DecodedText decoded = vault::decode(bytes, encoding);
  LineReader lines([text = std::move(decoded.text), at = std::size_t{0}]() mutable {
    std::string part = text.substr(at, 4096);
    at += part.size();
    return part;
  });
  const Analyser::Tally tally = analyser.analyse_all(lines, std::cerr);
  if (!decoded.damage.empty()) fail("{}: {}", name, decoded.damage);
  return tally;
}

Analyser::Tally analyse_input(Analyser& analyser, const std::string& encoding) {
  const DecodedInput input([] { return read_standard_input(); }, encoding);
  LineReader lines(input);
  const Analyser::Tally tally = analyser.analyse_all(lines, std::cerr);
  if (lines.ended() && !input.fault().empty()) fail("standard input: {}", input.fault());
  return tally;
}

}  // namespace

Analyser::Analyser(const AnalyseOptions& options, Style style, std::ostream& out)
    : options_(options),
      style_(style),
      out_(out),
      variant_(parse_variant(options.variant)),
      notation_(vault::parse_notation(options.notation)),
      referee_(make_referee(variant_, options.rules)),
      player_(make_player(variant_, options.search.settings(options.rules))) {
  table_warnings_.report(player_->tablebases());
}

void Analyser::analyse(std::string_view text, bool live) {
  const PositionText position = read_position(*referee_, text, variant_, notation_);
  Analysis analysis{variant_, notation_, referee_->fen(), standing_of(*referee_), player_->book_moves(position)};
  if (options_.explain) analysis.explanation = traits_of(variant_).evaluation_lines(player_->explain(position));
  if (live && !options_.json) print_position(analysis, position);

  Limits limits = options_.search.limits(usual_time);
  limits.multi_pv = options_.multi_pv;
  Reporter reporter;
  if (live && !options_.json) reporter = [&](const Report& report) { print_progress(analysis, report); };
  // So that a position's result does not depend on the ones before it.
  player_->new_game();
  shown_depth_ = 0;
  analysis.report = think(*player_, position, limits, reporter);

  progress_.clear();
  if (options_.json) {
    out_ << to_json(analysis) << '\n';
  } else {
    if (!live) print_position(analysis, position);
    print_findings(analysis);
  }
  out_.flush();
  table_warnings_.report(player_->tablebases());
}

Analyser::Tally Analyser::analyse_all(LineReader& lines, std::ostream& errors) {
  Tally tally;
  for (int number = 1; out_; ++number) {
    progress_.show(formatted("line {}; {} analysed", number, counted(tally.positions, "position")));
    const std::optional<std::string> line = lines.next();
    if (!line) break;
    const std::string text(trim(vault::folded(*line)));
    try {
      check_line_length(*line);
      if (text.empty() || text.starts_with('#')) continue;
      analyse(text, false);
      ++tally.positions;
    } catch (const Error& error) {
      progress_.clear();
      errors << formatted("line {}: {}\n", number, with_controls_spelt(error.what()));
      ++tally.faults;
    }
  }
  progress_.clear();
  return tally;
}

void Analyser::print_position(const Analysis& analysis, const PositionText& position) {
  if (!std::exchange(is_first_, false)) out_ << '\n';
  out_ << draw_board(variant_, analysis.fen, {style_, false, position.moves.empty() ? "" : position.moves.back()});
  out_ << style_.paint(analysis.fen, ink::faint) << '\n' << standing_text(analysis.standing) << '\n';
  if (!analysis.explanation.empty()) out_ << '\n' << join(analysis.explanation, "\n") << '\n';
  if (!analysis.vault.empty()) out_ << '\n' << style_.paint("Vault", ink::bold) << '\n';
  for (std::size_t at = 0; at < std::min(analysis.vault.size(), most_vault_moves); ++at) {
    out_ << vault_row(analysis, analysis.vault[at]) << '\n';
  }
  out_.flush();
}

// On a terminal a whole line is folded between moves, to fit 80 columns.
std::string Analyser::row(const Analysis& analysis, const Line& line, bool whole) const {
  const std::string wdl = wdl_text(line.wdl);
  const std::size_t indent = 8 + score_columns() + wdl.size();
  const std::vector<std::string> moves = write_moves(variant_, analysis.fen, line.moves, notation_);
  const std::size_t per_row = (80 - indent) / (columns_of(moves.front()) > 5 ? 9 : 5);

  const std::string_view colour = line.score.value >= 50 ? ink::good : line.score.value <= -50 ? ink::bad : ink::bold;
  std::string text = formatted("{:>5} {}  {}{}", line.depth,
                               style_.paint(formatted("{:>{}}", score_text(line.score), score_columns()), colour), wdl,
                               style_.paint(moves.front(), ink::bold));
  for (std::size_t at = 1; at < moves.size() && (whole || at < per_row); ++at) {
    text += (style_.rich && at % per_row == 0 ? '\n' + std::string(indent, ' ') : " ") + moves[at];
  }
  return text + '\n';
}

void Analyser::print_heading(const Report& report) {
  const std::string heading =
      formatted("Depth {:>{}}  {}Line", "Score", score_columns(), report.lines[0].wdl ? " Win Draw Loss  " : "");
  out_ << '\n' << style_.paint(heading, ink::faint) << '\n';
}

// A terminal shows the latest lines in place; a log gets the best line of each depth, unless it is to be brief.
void Analyser::print_progress(const Analysis& analysis, const Report& report) {
  if (report.lines.empty()) return;
  if (style_.rich) {
    erase_live_rows();
    print_heading(report);
    const std::size_t rows = std::min(report.lines.size(), most_live_rows);
    // A row that wrapped would spoil the count of rows to erase.
    std::string text = "\x1b[?7l";
    for (std::size_t at = 0; at < rows; ++at) text += row(analysis, report.lines[at], false);
    out_ << text + "\x1b[?7h";
    live_rows_ = static_cast<int>(rows) + 2;
  } else if (!options_.brief && report.lines[0].depth > shown_depth_) {
    if (shown_depth_ == 0) print_heading(report);
    shown_depth_ = report.lines[0].depth;
    out_ << row(analysis, report.lines[0], false);
  }
  out_.flush();
}

void Analyser::erase_live_rows() {
  if (live_rows_ > 0) out_ << formatted("\r\x1b[{}A\x1b[J", std::exchange(live_rows_, 0));
}

void Analyser::print_findings(const Analysis& analysis) {
  const Report& report = analysis.report;
  erase_live_rows();
  if (report.lines.empty()) return;
  print_heading(report);
  for (const Line& line : report.lines) out_ << row(analysis, line, true);
  const std::string best = write_moves(variant_, analysis.fen, report.lines[0].moves, notation_).front();
  out_ << "Best move: " << style_.paint(best, ink::bold)
       << style_.paint(formatted("  ({} nodes in {:.1f} s; scores are for {})", report.nodes,
                                 report.elapsed.count() / 1e3, referee_->seat_name(referee_->seat_to_move())),
                       ink::faint)
       << '\n';
}

void run_analyse(AnalyseOptions options) {
  // The rows of each depth are for logs and scripts, and a person has no use for them.
  options.brief |= is_terminal(Stream::output);
  vault::check_encoding(options.encoding);
  Analyser analyser(options, Style::detect(options.ascii), std::cout);
  const std::string fen = join(options.fen);
  const std::string file = fen == "-" ? fen : options.file;
  const bool names_position = (!fen.empty() && fen != "-") || !options.moves.empty();
  if (names_position && !file.empty()) fail("give either a position or a file of positions");

  Analyser::Tally tally;
  if (!file.empty() && file != "-") {
    tally = analyse_file(analyser, file, options.encoding);
  } else if (!names_position && (file == "-" || !is_terminal(Stream::input))) {
    tally = analyse_input(analyser, options.encoding);
  }
  if (tally.faults > 0) fail("{} could not be analysed", counted(tally.faults, "line"));
  if (tally.positions > 0 || interrupted()) return;
  if (!file.empty()) fail("{} holds no position", file == "-" ? "standard input" : file);
  PositionText position = parse_position_text(fen);
  position.moves.insert(position.moves.end(), options.moves.begin(), options.moves.end());
  analyser.analyse(formatted("fen {} moves {}", position.fen, join(position.moves)));
}

}  // namespace yueqi::terminal
