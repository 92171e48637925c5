#include "tools/collection/probe.h"

#include <algorithm>
#include <ostream>

#include "engine/base/text.h"
#include "engine/xiangqi/board/move_text.h"
#include "tools/collection/json_line.h"
#include "tools/console/language.h"
#include "tools/console/style.h"
#include "vault/book/explorer.h"

namespace yueqi::vault {
namespace {

using TableRow = std::vector<std::string>;

// The first and the last column are words, and those between are numbers.
void print_aligned(const std::vector<TableRow>& rows, std::ostream& stream) {
  std::vector<int> widths(rows[0].size());
  for (const TableRow& row : rows) {
    for (std::size_t at = 0; at < row.size(); ++at) widths[at] = std::max(widths[at], terminal::columns_of(row[at]));
  }
  for (const TableRow& row : rows) {
    std::string line = terminal::padded(row[0], widths[0]);
    for (std::size_t at = 1; at + 1 < row.size(); ++at) {
      line += std::string(2 + widths[at] - terminal::columns_of(row[at]), ' ') + row[at];
    }
    stream << line << (row.back().empty() ? "" : "  ") << row.back() << '\n';
  }
}

void print_move_table(const std::vector<ExploredMove>& moves, const Position& position, const Opening* opening,
                      Notation notation, std::ostream& stream) {
  const Language language = language_of(Stream::output);
  if (opening != nullptr) stream << opening->name(language) << '\n';
  if (moves.empty()) {
    stream << tr("The vault has no move in this position.") << '\n';
    return;
  }
  stream << (position.side_to_move() == Side::red ? tr("Red to move; the results are Red's.")
                                                  : tr("Black to move; the results are Black's."))
         << '\n';
  const std::string heads = tr("move|games|weight|share|wins|draws|losses|score|leads to");
  const auto names = split(heads, '|');
  std::vector<TableRow> rows{TableRow(names.begin(), names.end())};
  for (const ExploredMove& known : moves) {
    if (known.is_twin) continue;
    const auto twin = std::ranges::find(moves, mirrored(known.move), &ExploredMove::move);
    std::string written = write_move(position, known.move, notation);
    if (twin != moves.end() && twin->is_twin) written += " / " + write_move(position, twin->move, notation);
    const auto results = known.results.value_or(ExploredMove::Results{});
    const auto percent = [&](double value) { return known.results ? formatted("{:.1f}%", value) : "-"; };
    const bool is_news = known.opening != nullptr && known.opening != opening;
    rows.push_back({written, std::to_string(known.counts.games), std::to_string(known.counts.weight),
                    formatted("{:.1f}%", known.share), percent(results.wins), percent(results.draws),
                    percent(results.losses), percent(results.score()),
                    std::string(is_news ? known.opening->name(language) : "")});
  }
  if (std::ranges::none_of(moves, [](const ExploredMove& known) { return known.counts.weight > 0; })) {
    for (TableRow& row : rows) row.erase(row.begin() + 2);
  }
  print_aligned(rows, stream);
}

std::string move_json(const ExploredMove& known, const Position& position, Notation notation) {
  const auto results = known.results.value_or(ExploredMove::Results{});
  const auto if_known = [&](double value) { return known.results ? std::optional(value) : std::nullopt; };
  return JsonLine()
      .plain("version", JsonLine::version)
      .text("move", to_text(known.move))
      .text("text", write_move(position, known.move, notation))
      .plain("games", known.counts.games)
      .plain("wins", known.counts.wins)
      .plain("draws", known.counts.draws)
      .plain("losses", known.counts.losses)
      .plain("weight", known.counts.weight)
      .percent("share", known.share)
      .percent("win_percent", if_known(results.wins))
      .percent("draw_percent", if_known(results.draws))
      .percent("loss_percent", if_known(results.losses))
      .percent("score", if_known(results.score()))
      .plain("twin", known.is_twin)
      .text("opening", known.opening != nullptr ? known.opening->english : "")
      .finish();
}

}  // namespace

void print_probe(const VaultProbe& probe, std::ostream& stream) {
  const Record line = probe.line.read(probe.notation);
  const Position position = line.final_game().position();
  const Vault vault = Vault::open(probe.file);
  if (probe.form == VaultProbe::Form::lines) {
    for (const std::string& text : probe_lines(vault, position)) stream << text << '\n';
    return;
  }
  const std::vector<ExploredMove> moves = explore(vault, line.start().position, line.main_line());
  if (probe.form == VaultProbe::Form::table) {
    return print_move_table(moves, position, opening_of(line.start().position, line.main_line()), probe.notation,
                            stream);
  }
  for (const ExploredMove& known : moves) stream << move_json(known, position, probe.notation) << '\n';
}

}  // namespace yueqi::vault
