#include "tools/display/diagram.h"

#include <algorithm>
#include <cmath>
#include <ostream>

#include "engine/base/files.h"
#include "engine/base/output_file.h"
#include "engine/base/text.h"
#include "tools/console/language.h"
#include "tools/console/printable.h"
#include "tools/display/style.h"
#include "tools/display/wording.h"

namespace yueqi::diagram {
namespace {

constexpr std::string_view diagram_signature = "<!-- Yueqi diagram 1 -->";

// The position to be drawn.
struct Subject {
  Variant variant;
  std::string fen;
  std::string last_move;
  std::string standing;
};

Subject subject_of(const DiagramOptions& options) {
  const PositionText written = vault::parse_position_words(options.fen, options.moves);
  // A star has 17 rows, and xiangqi 10.
  const bool is_star = std::ranges::count(written.fen, '/') > 12;
  const Variant variant = parse_variant(!options.variant.empty() ? options.variant : is_star ? "checkers" : "xiangqi");
  if (options.unchecked && traits_of(variant).board == BoardShape::grid && !written.fen.empty()) {
    if (!written.moves.empty()) fail("moves cannot be played in an unchecked position");
    return {variant, written.fen};
  }
  const auto referee = make_referee(variant, options.rules);
  const PositionText line =
      terminal::play_position(*referee, written, variant, vault::parse_notation(options.notation));
  return {variant, referee->fen(), line.moves.empty() ? "" : line.moves.back(),
          terminal::standing_text(standing_of(*referee))};
}

// Empty unless the text names points and nothing else.
std::vector<Point> points_in(std::string_view text, const Drawing& drawing) {
  std::string names = lower_case(text);
  std::erase(names, '-');
  std::vector<Point> points;
  for (std::size_t at = 0; at < names.size(); at += 2) {
    const auto found = drawing.points.find(names.substr(at, 2));
    if (found == drawing.points.end()) return {};
    points.push_back(found->second);
  }
  return points;
}

std::vector<Point> arrow_route(const std::string& text, const Subject& subject, const Drawing& drawing,
                               const DiagramOptions& options) try {
  std::vector<Point> route = points_in(text, drawing);
  if (route.empty()) {
    const auto referee = referee_at(subject.variant, {subject.fen, {}}, options.rules);
    route = points_in(traits_of(subject.variant).play_typed(*referee, text, vault::parse_notation(options.notation)),
                      drawing);
  }
  const auto stays = [](Point from, Point to) { return from.x == to.x && from.y == to.y; };
  if (route.size() < 2 || std::ranges::adjacent_find(route, stays) != route.end()) {
    fail("it must lead from one point to another");
  }
  return route;
} catch (const Error& error) {
  fail("the arrow {}: {}", quote(text), error);
}

// It starts at the rim of its piece, and has a white edge so that it shows on dark pieces and lines.
std::string arrow(const std::vector<Point>& route, int radius, std::string_view colour) {
  const auto along = [](Point from, Point to, double distance, double aside = 0) {
    const double length = std::hypot(to.x - from.x, to.y - from.y);
    const double x = (to.x - from.x) / length;
    const double y = (to.y - from.y) / length;
    return formatted("{:.1f} {:.1f}", from.x + x * distance - y * aside, from.y + y * distance + x * aside);
  };
  const Point end = route.back();
  const Point before = route.end()[-2];
  std::string shaft = 'M' + along(route[0], route[1], 0.8 * radius);
  for (std::size_t at = 1; at + 1 < route.size(); ++at) shaft += formatted("L{} {}", route[at].x, route[at].y);
  shaft += 'L' + along(end, before, radius);
  const std::string head =
      formatted("M{}L{}L{}Z", along(end, before, 0.25 * radius), along(end, before, radius, 0.4 * radius),
                along(end, before, radius, -0.4 * radius));
  const auto layer = [&](std::string_view ink, int edge) {
    return formatted(
        "<g stroke=\"{0}\" stroke-linejoin=\"round\"><path d=\"{1}\" fill=\"none\" stroke-width=\"{2}\"/>"
        "<path d=\"{3}\" fill=\"{0}\" stroke-width=\"{4}\"/></g>\n",
        ink, shaft, radius / 4 + edge, head, 1 + edge);
  };
  return layer("#fff", 6) + layer(colour, 0);
}

// A broken ring where the piece stood, and corners round where it stands.
std::string last_move_marks(Point from, Point to, int radius, std::string_view colour) {
  const int reach = radius + 4;
  const int arm = radius / 2;
  std::string corners;
  for (const int x : {-1, 1}) {
    for (const int y : {-1, 1}) {
      corners += formatted("M{} {}v{}h{}", to.x + x * reach, to.y + y * (reach - arm), y * arm, -x * arm);
    }
  }
  return formatted(
      "<g fill=\"none\" stroke=\"{}\" stroke-width=\"5\"><circle cx=\"{}\" cy=\"{}\" r=\"{}\" "
      "stroke-dasharray=\"9 7\"/><path d=\"{}\"/></g>\n",
      colour, from.x, from.y, radius * 3 / 4 + 3, corners);
}

std::string marks_on(const Drawing& drawing, const Subject& subject, const DiagramOptions& options) {
  const bool plain = options.look.black_and_white;
  std::string marks;
  if (const auto ends = points_in(subject.last_move, drawing); !ends.empty() && !options.hides_last_move) {
    marks += last_move_marks(ends.front(), ends.back(), drawing.radius, plain ? "#000" : "#1c5fb0");
  }
  const std::string_view colour = plain ? "#444" : "#13823b";
  for (const std::string& name : options.circles) {
    const std::vector<Point> point = points_in(name, drawing);
    if (point.size() != 1) fail("cannot circle {}: the board has no such point", quote(name));
    marks += disc(point[0], drawing.radius + 7, "none", colour, 6);
  }
  for (const std::string& text : options.arrows) {
    marks += arrow(arrow_route(text, subject, drawing, options), drawing.radius, colour);
  }
  return marks;
}

// Breaks at a space, or else between two characters. A Chinese character is two columns.
std::vector<std::string> wrapped(std::string_view text, int columns) {
  std::vector<std::string> rows;
  for (const std::string_view paragraph : split(text, '\n')) {
    const std::string clean = printable(paragraph);
    for (std::string_view rest = trim(clean); !rest.empty(); rest = trim(rest.substr(rows.back().size()))) {
      std::size_t end = 0;
      for (std::size_t next = 1; next <= rest.size(); ++next) {
        if (next < rest.size() && (rest[next] & 0xC0) == 0x80) continue;
        if (terminal::columns_of(rest.substr(0, next)) > columns) break;
        end = next;
      }
      const std::size_t space = rest.rfind(' ', end);
      if (end < rest.size() && space != std::string_view::npos && space > end / 2) end = space;
      rows.emplace_back(rest.substr(0, end));
    }
  }
  return rows;
}

// Moves `y` on past it.
std::string text_block(std::string_view text, int size, bool bold, int width, int& y) {
  if (text.size() > longest_diagram_text) fail("a title or caption has at most {} bytes", longest_diagram_text);
  std::string block;
  for (const std::string& row : wrapped(text, width * 100 / (size * 60))) {
    block += centred_text({width / 2, y + size * 3 / 4}, size, "#000", row, bold);
    y += size * 3 / 2;
  }
  return block;
}

}  // namespace

std::string diagram_svg(const DiagramOptions& options) {
  const Subject subject = subject_of(options);
  const bool is_grid = traits_of(subject.variant).board == BoardShape::grid;
  const Drawing drawing = (is_grid ? draw_grid : draw_star)(subject.fen, options.look);
  const int width = drawing.size.x;

  int height = options.title.empty() ? 0 : 16;
  std::string body = text_block(options.title, 46, true, width, height);
  body += formatted("<g transform=\"translate(0 {})\">\n{}{}{}</g>\n", height, drawing.board, drawing.pieces,
                    marks_on(drawing, subject, options));
  height += drawing.size.y;
  body += text_block(options.caption.value_or(subject.standing), 38, false, width, height);

  const std::string_view fonts = options.look.script == Script::traditional
                                     ? "'Noto Serif CJK TC', 'Songti TC', DFKai-SB, PMingLiU"
                                     : "'Noto Serif CJK SC', 'Songti SC', KaiTi, SimSun";
  // Two fit side by side on A4 or Letter paper.
  constexpr double millimetres = 80;
  return formatted(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{0}\n"
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{1}mm\" height=\"{2:.1f}mm\" viewBox=\"0 0 {3} {4}\" "
      "role=\"img\">\n<title>{5}</title>\n<desc>{6}</desc>\n<rect width=\"{3}\" height=\"{4}\" fill=\"#fff\"/>\n"
      "<g font-family=\"{7}, serif\" text-anchor=\"middle\">\n{8}</g>\n</svg>\n",
      diagram_signature, millimetres, millimetres * height / width, width, height,
      escaped(options.title.empty() ? tr("Diagram") : options.title), escaped(subject.fen), fonts, body);
}

void run_diagram(const DiagramOptions& options, std::ostream& out) {
  const std::string svg = diagram_svg(options);
  if (options.output.empty() || options.output == "-") {
    out << svg;
    return;
  }
  const std::string extension = extension_of(options.output);
  if (!extension.empty() && extension != ".svg") fail("cannot write {}: the name must end in .svg", options.output);
  const auto unless_ours = [](std::string_view head) -> std::string {
    return head.find(diagram_signature) != std::string_view::npos ? "" : marked("it is not an earlier diagram");
  };
  check_output(options.output, {.objection = unless_ours, .force = options.force});
  write_file_atomically(to_path(options.output), svg);
}

}  // namespace yueqi::diagram
