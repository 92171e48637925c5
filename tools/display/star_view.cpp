#include <algorithm>

#include "engine/base/format.h"
#include "engine/checkers/rules/move_text.h"
#include "tools/display/board_view.h"

namespace yueqi::terminal {
namespace {

// Each army's colour in the 256-colour palette; all are light enough for black text.
constexpr std::array<int, checkers::army_count> army_colours{203, 214, 227, 75, 114, 177};

// The latest one that touches the cell.
const Trail* trail_over(const std::string& name, const BoardView& view) {
  const auto trail = std::find_if(view.trails.rbegin(), view.trails.rend(),
                                  [&](const Trail& one) { return std::ranges::count(one.cells, name) > 0; });
  return trail == view.trails.rend() ? nullptr : &*trail;
}

// Three columns. A move's ends are in brackets, and the landings between them are stars.
std::string cell_text(const std::string& name, char mark, const BoardView& view) {
  const auto label = view.labels.find(name);
  const bool labelled = label != view.labels.end();
  const bool has_man = mark >= '1' && mark <= '6';
  const Trail* trail = trail_over(name, view);
  const bool is_end = view.last_move.starts_with(name) || view.last_move.ends_with(name) ||
                      (trail != nullptr && (trail->cells.front() == name || trail->cells.back() == name));
  const std::string text = labelled ? formatted("[{}]", label->second)
                           : is_end ? formatted("({})", mark)
                                    : formatted(" {} ", trail != nullptr && !has_man ? '*' : mark);
  if (has_man) return in_army_colour(labelled ? view.style.paint(text, ink::bold) : text, mark, view.style);
  if (labelled || trail == nullptr) return view.style.paint(text, labelled ? "1;7" : ink::faint);
  return view.style.paint(text, formatted("1;38;5;{}", army_colours[trail->army - '1']));
}

}  // namespace

std::string in_army_colour(std::string_view text, char army, Style style) {
  return style.paint(text, formatted("38;5;16;48;5;{}", army_colours[army - '1']));
}

std::string draw_star(std::string_view fen, const BoardView& view) {
  constexpr int half_width = 12;
  std::string marks(fen.substr(0, fen.find(' ')));
  std::erase(marks, '/');
  marks.resize(checkers::cell_count, '.');

  std::array<std::vector<checkers::Cell>, checkers::grid_size> rows;
  for (const checkers::Cell cell : checkers::star.cells) rows[checkers::star.row[cell]].push_back(cell);
  if (view.flipped) std::ranges::reverse(rows);

  std::string text;
  for (std::vector<checkers::Cell>& row : rows) {
    if (view.flipped) std::ranges::reverse(row);
    const std::string margin(2 * (half_width + 1 - row.size()), ' ');
    text += ' ' + view.style.paint(checkers::to_text(row.front()), ink::faint) + ' ' + margin;
    for (const checkers::Cell cell : row)
      text += cell_text(checkers::to_text(cell), marks[checkers::star.ordinal[cell]], view) + ' ';
    text += margin + view.style.paint(checkers::to_text(row.back()), ink::faint) + '\n';
  }
  return text;
}

}  // namespace yueqi::terminal
