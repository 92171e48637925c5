#include "tools/collection/probe.h"

#include <algorithm>
#include <ostream>

#include "engine/base/text.h"
#include "engine/xiangqi/board/move_text.h"
#include "protocol/games/vault_advisor.h"
#include "tools/console/json.h"
#include "tools/console/language.h"
#include "tools/console/printable.h"
#include "tools/display/text_table.h"
#include "tools/display/wording.h"
#include "vault/book/explorer.h"

namespace yueqi::vault {
namespace {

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
  const std::string heads = tr("move|eval|nodes|games|weight|share|wins|draws|losses|score|leads to");
  const auto names = split(heads, '|');
  terminal::TextTable rows{std::vector<std::string>(names.begin(), names.end())};
  std::string notes;
  for (const ExploredMove& known : moves) {
    if (known.is_twin) continue;
    const auto twin = std::ranges::find(moves, mirrored(known.move), &ExploredMove::move);
    std::string written = write_move(position, known.move, notation);
    if (known.marks.has_any(Marks::barred)) written += '?';
    for (const std::string_view line : split(known.note, '\n')) {
      if (!line.empty()) notes += formatted("{}  {}\n", written, printable(line));
    }
    if (twin != moves.end() && twin->is_twin) written += " / " + write_move(position, twin->move, notation);
    if (known.is_repertoire) written += " *";
    const auto results = known.results.value_or(ExploredMove::Results{});
    const auto percent = [&](double value) { return known.results ? formatted("{:.1f}%", value) : "-"; };
    const bool is_news = known.opening != nullptr && known.opening != opening;
    const std::optional<Score> eval = score_of(known.finding);
    rows.push_back({written, eval ? terminal::score_text(*eval) : "-", eval ? std::to_string(known.finding.total) : "-",
                    std::to_string(known.counts.games), std::to_string(known.counts.weight),
                    formatted("{:.1f}%", known.share), percent(results.wins), percent(results.draws),
                    percent(results.losses), percent(results.score()),
                    std::string(is_news ? known.opening->name(language) : "")});
  }
  // From right to left.
  const auto drop_columns = [&](int first, int last, bool (*needs)(const ExploredMove&)) {
    if (std::ranges::any_of(moves, needs)) return;
    for (auto& row : rows) row.erase(row.begin() + first, row.begin() + last + 1);
  };
  drop_columns(5, 9, [](const ExploredMove& known) { return known.counts.frequency() > 0; });
  drop_columns(4, 4, [](const ExploredMove& known) { return known.counts.weight > 0; });
  drop_columns(3, 3, [](const ExploredMove& known) { return known.counts.frequency() > 0; });
  drop_columns(1, 2, [](const ExploredMove& known) { return known.finding.has_eval(); });
  stream << terminal::table_text(rows, {}, true);
  if (std::ranges::any_of(moves, &ExploredMove::is_repertoire)) stream << tr("* is in the repertoire.") << '\n';
  stream << notes;
}

std::string move_json(const ExploredMove& known, const Position& position, Notation notation) {
  const auto results = known.results.value_or(ExploredMove::Results{});
  const auto if_known = [&](double value) { return known.results ? Json(to_hundredths(value)) : Json(); };
  const std::optional<Score> eval = score_of(known.finding);
  return json_text({{"version", json_version},
                    {"move", to_text(known.move)},
                    {"text", write_move(position, known.move, notation)},
                    {"games", known.counts.games},
                    {"wins", known.counts.wins},
                    {"draws", known.counts.draws},
                    {"losses", known.counts.losses},
                    {"weight", known.counts.weight},
                    {"share", to_hundredths(known.share)},
                    {"win_percent", if_known(results.wins)},
                    {"draw_percent", if_known(results.draws)},
                    {"loss_percent", if_known(results.losses)},
                    {"score", if_known(results.score())},
                    {"eval", eval ? Json(eval->value) : Json()},
                    {"mate", eval && eval->mate_plies ? Json(eval->mate_moves()) : Json()},
                    {"nodes", known.finding.total},
                    {"engine", null_if_empty(known.engine)},
                    {"note", null_if_empty(known.note)},
                    {"repertoire", known.is_repertoire},
                    {"barred", known.marks.has_any(Marks::barred)},
                    {"twin", known.is_twin},
                    {"opening", null_if_empty(known.opening != nullptr ? known.opening->english : "")}});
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
