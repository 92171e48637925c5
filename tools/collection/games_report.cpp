#include "tools/collection/games_report.h"

#include <algorithm>
#include <ostream>

#include "engine/base/files.h"
#include "engine/base/output_file.h"
#include "engine/base/text.h"
#include "engine/xiangqi/search/score.h"
#include "tools/console/language.h"
#include "tools/console/printable.h"
#include "tools/display/wording.h"
#include "tools/page/web_page.h"

namespace yueqi::vault {
namespace {

void check_report_output(const GamesReport& request) {
  const std::string extension = extension_of(request.output);
  if (extension != ".html" && extension != ".htm") fail("cannot write {}: the name must end in .html", request.output);
  const auto unless_a_report = [](std::string_view head) -> std::string {
    return page::is_page(head, "games report") ? "" : marked("it is not an earlier report");
  };
  check_output(request.output, {{&request.search.file, 1}, unless_a_report, request.force});
}

template <typename Item, typename Remarker>
ReportSection section(std::string title, const std::vector<Item>& items, const Remarker& remark) {
  ReportSection made{std::move(title)};
  for (const Item& item : items) made.entries.push_back({item.line, remark(item)});
  return made;
}

std::string change_text(const Habit& habit) {
  return tr("{} of {} games lately, and {} of {} before", habit.recent, habit.recent_chances, habit.earlier,
            habit.earlier_chances);
}

std::string encounter_text(const Encounter& met, Notation notation) {
  std::string text = tally_text(met.tally);
  if (met.eval) text = tr("{}; {} for the player", text, terminal::score_text(xiangqi::public_score(*met.eval)));
  if (!met.answer) return text;
  Position position = standard_start().position;
  for (const Move move : met.line) position.make(move);
  text = tr("{}; your answer: {}", text, write_move(position, *met.answer, notation));
  return met.note.empty() ? text : formatted("{} ({})", text, printable(met.note));
}

}  // namespace

std::string tally_text(const Tally& tally) {
  std::string text =
      tr("{}, +{} ={} -{}", plural(tally.games, "{} game", "{} games"), tally.wins, tally.draws, tally.losses);
  if (tally.decided() > 0) text = tr("{}, {:.0f}%", text, 100 * tally.score());
  if (!tally.last) return text;
  return tally.first.year() == tally.last.year() ? tr("{}, in {}", text, tally.last.year())
                                                 : tr("{}, {} to {}", text, tally.first.year(), tally.last.year());
}

std::string report_title(const PlayerReport& report) {
  const std::string title = tr("{}: {}", printable(report.name), plural(report.player.games, "{} game", "{} games"));
  const int copies = report.player.copies;
  return copies == 0
             ? title
             : for_output(plural(copies, "{1}, without {0} likely copy", "{1}, without {0} likely copies", title));
}

std::string colour_title(Side side) { return side == Side::red ? tr("As Red") : tr("As Black"); }

std::string spellings_text(const PlayerReport& report) {
  constexpr std::size_t most_shown = 6;
  std::vector<std::string> names;
  for (const Spelling& spelling : report.player.spellings) {
    if (spelling.name != report.name) names.push_back(printable(spelling.name));
  }
  if (names.size() > most_shown) {
    names.resize(most_shown);
    names.emplace_back("…");
  }
  return names.empty() ? "" : tr("Also written: {}", join(names, " | "));
}

std::vector<ReportSection> sections_of(const ColourReport& colour, Notation notation) {
  const std::string lately = colour.tree.lately.text();
  std::vector sections{
      section(tr("Worst lines"), colour.worst, [](const Habit& habit) { return tally_text(habit.tally); }),
      section(tr("Taken up since {}", lately), colour.taken_up, change_text),
      section(tr("Dropped since {}", lately), colour.dropped, change_text)};
  std::erase_if(sections, [](const ReportSection& made) { return made.entries.empty(); });
  if (!colour.against) return sections;
  const auto remark = [&](const Encounter& met) { return encounter_text(met, notation); };
  sections.push_back(section(tr("Lines that meet your repertoire"), colour.against->meets, remark));
  sections.push_back(section(tr("Moves that leave your repertoire"), colour.against->leaves, remark));
  sections.push_back(section(tr("Moves that your vault's scores refute"), colour.against->refuted, remark));
  return sections;
}

void run_report(const GamesReport& request, std::ostream& stream) {
  const Notation notation = parse_notation(request.search.notation);
  const GameQuery query = query_of(request.search, notation);
  if (!request.output.empty()) check_report_output(request);
  if (request.against == "") fail("--against is empty");
  const auto vault = request.against ? std::optional(Vault::open(*request.against)) : std::nullopt;

  const PlayerOpenings player = player_openings(request.search.file, query);
  // The name as it was asked for, without a team, or else the commonest.
  const auto plainest = std::ranges::min_element(player.spellings, {}, [&](const Spelling& spelling) {
    return std::pair(spelling.key != name_key(query.players[0]), -spelling.games);
  });
  PlayerReport report{plainest->name, player, {}, notation};
  for (const OpeningTree& tree : player.trees) {
    report.colours.push_back({tree, worst_lines(tree), taken_up(tree), dropped(tree)});
    if (vault) report.colours.back().against = encounters_of(tree, *vault);
  }

  if (!request.output.empty()) write_file_atomically(to_path(request.output), report_page(report));
  if (request.json) {
    stream << report_json(report) << '\n';
  } else if (request.output.empty()) {
    stream << report_text(report, terminal::Style::detect(request.ascii));
  } else {
    stream << tr("Wrote {}", printable(request.output)) << '\n';
  }
}

}  // namespace yueqi::vault
