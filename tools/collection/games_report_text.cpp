// A report for the terminal. It shows the chief lines, and the page and the JSON have all.
#include <algorithm>

#include "engine/base/text.h"
#include "tools/collection/games_report.h"
#include "tools/console/language.h"
#include "tools/console/printable.h"
#include "tools/display/text_table.h"

namespace yueqi::vault {
namespace {

constexpr std::size_t most_listed = 8;
constexpr std::size_t most_tree_rows = 30;
constexpr std::size_t most_row_plies = 4;

// `ply` moves come before it.
std::string numbered_line(const Position& position, std::size_t ply, std::span<const Move> moves, Notation notation) {
  std::vector<std::string> words = write_line(position, moves, notation);
  for (std::size_t at = 0; at < words.size(); ++at, ++ply) {
    if (ply % 2 == 0 || at == 0) words[at].insert(0, formatted("{}{}", ply / 2 + 1, ply % 2 == 0 ? "." : "..."));
  }
  return join(words);
}

std::vector<std::string> tally_row(std::string first, const Tally& tally) {
  return {std::move(first), std::to_string(tally.games), formatted("{}-{}-{}", tally.wins, tally.draws, tally.losses),
          tally.decided() > 0 ? formatted("{:.0f}%", 100 * tally.score()) : "-", tally.last ? tally.last.text() : "-"};
}

class TreeTable {
 public:
  TreeTable(const OpeningTree& tree, Notation notation) : notation_(notation) {
    std::vector<int> counts;
    visit_lines(tree, [&](auto, const OpeningNode& node, const OpeningNode& parent) {
      if (parent.next.size() > 1) counts.push_back(node.tally.games);
    });
    std::ranges::sort(counts, std::greater());
    if (counts.size() > most_tree_rows) fewest_games_ = counts[most_tree_rows] + 1;
    add_rows(tree.root, standard_start().position, 0, 0);
  }

  terminal::TextTable rows{{tr("Moves played"), tr("Games"), tr("W-D-L"), tr("Points"), tr("Latest"), tr("Opening")}};

 private:
  // A row has the moves that all its games share.
  void add_rows(const OpeningNode& parent, const Position& position, std::size_t ply, std::size_t indent) {
    for (const OpeningNode& first : parent.next) {
      if (first.tally.games < (ply == 0 ? 1 : fewest_games_)) break;
      std::vector<Move> moves;
      Position after = position;
      const Opening* opening = nullptr;
      const OpeningNode* node = &first;
      for (;; node = node->next.data()) {
        after.make(moves.emplace_back(node->move));
        if (node->opening != nullptr) opening = node->opening;
        if (node->next.empty() || node->next[0].tally.games < node->tally.games) break;
        if (moves.size() == (indent < 4 ? most_row_plies : 2)) break;
      }
      rows.push_back(tally_row(std::string(indent, ' ') + numbered_line(position, ply, moves, notation_), first.tally));
      rows.back().emplace_back(opening != nullptr ? opening->name(language_of(Stream::output)) : "");
      if (node->tally.games > 1) add_rows(*node, after, ply + moves.size(), indent + 1);
    }
  }

  Notation notation_;
  int fewest_games_ = 1;
};

std::string named_text(const OpeningTree& tree, terminal::Style style) {
  terminal::TextTable rows{{tr("Games"), tr("W-D-L"), tr("Points"), tr("Latest"), tr("Opening")}};
  for (const auto& [opening, tally] : named_openings(tree)) {
    if (rows.size() > most_listed) break;
    rows.push_back(tally_row(std::string(opening->name(language_of(Stream::output))), tally));
    std::rotate(rows.back().begin(), rows.back().begin() + 1, rows.back().end());
  }
  return rows.size() > 1 ? '\n' + table_text(rows, style, true) : "";
}

std::string section_text(const ReportSection& section, Notation notation, terminal::Style style) {
  std::string text = '\n' + style.paint(section.title, terminal::ink::bold) + '\n';
  const std::size_t shown = std::min(section.entries.size(), most_listed);
  for (const auto& [line, remark] : std::span(section.entries).first(shown)) {
    text += formatted("  {}\n      {}\n", numbered_line(standard_start().position, 0, line, notation), remark);
  }
  if (shown == 0) text += "  " + tr("None") + '\n';
  if (shown < section.entries.size()) text += "  " + tr("and {} more", section.entries.size() - shown) + '\n';
  return text;
}

}  // namespace

std::string report_text(const PlayerReport& report, terminal::Style style) {
  const auto heading = [&](const std::string& text) { return style.paint(text, terminal::ink::bold) + '\n'; };
  std::string text = heading(report_title(report));
  if (const std::string others = spellings_text(report); !others.empty()) text += others + '\n';
  for (const ColourReport& colour : report.colours) {
    const OpeningTree& tree = colour.tree;
    text += '\n' + heading(tr("{}: {}", colour_title(tree.side), tally_text(tree.root.tally)));
    if (tree.root.next.empty()) continue;
    text += named_text(tree, style) + '\n' + table_text(TreeTable(tree, report.notation).rows, style, true);
    for (const ReportSection& section : sections_of(colour, report.notation)) {
      text += section_text(section, report.notation, style);
    }
  }
  return text;
}

}  // namespace yueqi::vault
