// The board of Chinese checkers.
#include <array>

#include "engine/base/format.h"
#include "engine/checkers/rules/move_text.h"
#include "tools/display/drawing.h"

namespace yueqi::diagram {
namespace {

using checkers::Cell;
using checkers::star;

constexpr int cell_width = 74;
constexpr int row_height = 64;  // which makes the triangles equilateral
constexpr Point star_centre{6 * cell_width + 100, 8 * row_height + 50};

Point centre_of(Cell cell, const Look& look) {
  const int sign = look.flipped ? -1 : 1;
  return {star_centre.x + sign * (2 * star.column[cell] - star.row[cell] - 8) * cell_width / 2,
          star_centre.y + sign * (star.row[cell] - 8) * row_height};
}

std::string star_lines(const Look& look) {
  std::string path;
  for (const Cell cell : star.cells) {
    for (int axis = 0; axis < checkers::axis_count; ++axis) {
      const Cell next = star.neighbours[cell][axis];
      if (next == Cell::none) continue;
      const Point from = centre_of(cell, look);
      const Point to = centre_of(next, look);
      path += formatted("M{} {}L{} {}", from.x, from.y, to.x, to.y);
    }
  }
  return formatted("<path d=\"{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"2\"/>\n", path, look.ink());
}

// The name of a cell that ends a row, beside it.
std::string row_label(Cell cell, const Look& look) {
  std::string text;
  for (const int direction : {0, checkers::axis_count}) {
    if (star.neighbours[cell][direction] != Cell::none) continue;
    const Point centre = centre_of(cell, look);
    const int side = (direction == 0) != look.flipped ? 1 : -1;
    text += centred_text({centre.x + 62 * side, centre.y}, 26, "#555", checkers::to_text(cell));
  }
  return text;
}

// Each man bears its army's number, and facing armies are one dark and one light, so that no colour is needed.
std::string man(Point centre, int army, int radius, const Look& look) {
  constexpr std::array<std::string_view, checkers::army_count> colours{"#b81414", "#ffb454", "#1a6b35",
                                                                       "#a6d4ff", "#5b2d91", "#ffee70"};
  constexpr std::array<std::string_view, checkers::army_count> greys{"#000", "#ccc", "#666", "#fff", "#000", "#fff"};
  return disc(centre, radius - 2, (look.black_and_white ? greys : colours)[army], "#000", 4) +
         centred_text(centre, 36, army % 2 == 0 ? "#fff" : "#000", std::to_string(army + 1), true);
}

}  // namespace

Drawing draw_star(std::string_view fen, const Look& look) {
  std::string marks(fen.substr(0, fen.find(' ')));
  std::erase(marks, '/');
  marks.resize(checkers::cell_count, '.');

  Drawing drawing{{2 * star_centre.x, 2 * star_centre.y}, 30};
  drawing.board = star_lines(look);
  for (const Cell cell : star.cells) {
    const Point centre = centre_of(cell, look);
    const std::string name = checkers::to_text(cell);
    drawing.points[name] = centre;
    if (look.coordinates != Coordinates::none) drawing.board += row_label(cell, look);
    if (const char mark = marks[star.ordinal[cell]]; mark >= '1' && mark <= '6') {
      drawing.pieces += man(centre, mark - '1', drawing.radius, look);
    } else if (look.coordinates == Coordinates::all) {
      drawing.board += disc(centre, 21, look.ground(), look.ink(), 1) + centred_text(centre, 23, "#000", name);
    } else {
      drawing.board += disc(centre, 11, look.ground(), look.ink(), 2);
    }
  }
  return drawing;
}

}  // namespace yueqi::diagram
