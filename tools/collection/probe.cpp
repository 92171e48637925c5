#include "tools/collection/probe.h"

#include <algorithm>
#include <ostream>

#include "engine/base/text.h"
#include "engine/xiangqi/board/move_text.h"
#include "tools/console/json.h"
#include "tools/console/language.h"
#include "tools/display/text_table.h"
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
  const std::string heads = tr("move|games|weight|share|wins|draws|losses|score|leads to");
  const auto names = split(heads, '|');
  terminal::TextTable rows{std::vector<std::string>(names.begin(), names.end())};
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
    for (auto& row : rows) row.erase(row.begin() + 2);
  }
  stream << terminal::table_text(rows, {}, true);
}

std::string move_json(const ExploredMove& known, const Position& position, Notation notation) {
  const auto results = known.results.value_or(ExploredMove::Results{});
  const auto if_known = [&](double value) { return known.results ? Json(to_hundredths(value)) : Json(); };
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
