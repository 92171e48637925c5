#include "tools/display/diagram.h"

#include <doctest/doctest.h>

#include "engine/base/files.h"
#include "protocol/games/variant.h"
#include "tests/support/errors.h"
#include "tests/support/places.h"
#include "tests/support/run.h"

namespace yueqi::diagram {
namespace {

using testing::contains;
using testing::error_of;

int count_of(std::string_view text, std::string_view part) {
  int count = 0;
  for (auto at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

const std::string rook_ending = "3k5/9/9/9/9/9/9/9/R8/4K4 w";

TEST_CASE("each piece stands on its point, and the board turns round") {
  const Drawing drawing = draw_grid(rook_ending, {});
  CHECK(count_of(drawing.pieces, "<circle") == 3);
  CHECK(contains(drawing.pieces, centred_text(drawing.points.at("a1"), 54, "#b81414", "车", true)));
  CHECK(contains(drawing.pieces, centred_text(drawing.points.at("d9"), 54, "#fff", "将", true)));
  CHECK(drawing.points.at("a0").x < drawing.points.at("i0").x);
  CHECK(drawing.points.at("a9").y < drawing.points.at("a0").y);

  const Drawing turned = draw_grid(rook_ending, {.flipped = true, .script = Script::letters});
  CHECK(turned.points.at("a1").x == drawing.points.at("i8").x);
  CHECK(turned.points.at("a1").y == drawing.points.at("i8").y);
  CHECK(contains(turned.pieces, ">R<"));
}

TEST_CASE("a star has every cell and man, and its FEN tells the game") {
  const std::string fen = make_referee(parse_variant("checkers 3"))->fen();
  const Drawing drawing = draw_star(fen, {});
  CHECK(drawing.points.size() == 121);
  for (const char* army : {">1<", ">3<", ">5<"}) CHECK(count_of(drawing.pieces, army) == 10);
  CHECK(diagram_svg({.fen = {fen}}) == diagram_svg({.variant = "checkers:3"}));
}

TEST_CASE("black and white has only greys") {
  for (const auto& [variant, move] : {std::pair{"xiangqi", "h2e2"}, {"checkers:6", "3444"}}) {
    const std::string svg =
        diagram_svg({.moves = {move}, .variant = variant, .look = {.black_and_white = true}, .arrows = {move}});
    for (auto at = svg.find("\"#"); at != std::string::npos; at = svg.find("\"#", at + 1)) {
      CHECK(svg.substr(at + 2, 4) == std::string(3, svg[at + 2]) + '"');
    }
  }
}

TEST_CASE("a title stays text, and a long one is folded") {
  CHECK(contains(diagram_svg({.title = "<a> & \x1b\xFF\xEF\xBF\xBF"}), ">&lt;a&gt; &amp;  ?\xEF\xBF\xBD<"));
  std::string title;
  for (int count = 0; count < 40; ++count) title += "杀";
  const std::string svg = diagram_svg({.title = title, .caption = ""});
  CHECK(count_of(svg, "\">杀") == 3);
  CHECK(count_of(svg, "杀") == 80);
  CHECK_FALSE(contains(svg, "to move"));
}

TEST_CASE("moves and arrows are read in any notation, and bad ones are named") {
  CHECK(diagram_svg({.moves = {"炮二平五"}, .arrows = {"H8+7"}}) ==
        diagram_svg({.moves = {"h2e2"}, .arrows = {"H9-G7"}}));
  CHECK(contains(diagram_svg({.moves = {"h2e2"}}), "Black is to move"));
  CHECK(contains(error_of([] { diagram_svg({.moves = {"h2e3"}}); }), "move 1: "));
  CHECK(contains(error_of([] { diagram_svg({.arrows = {"e4e4"}}); }), "from one point to another"));
  CHECK(contains(error_of([] { diagram_svg({.circles = {"j1"}}); }), "no such point"));
  const std::string lone_knight = "9/9/9/9/4N4/9/9/9/9/9";
  CHECK(contains(error_of([&] { diagram_svg({.fen = {lone_knight}}); }), "king is missing"));
  CHECK(contains(diagram_svg({.fen = {lone_knight}, .arrows = {"e5f7"}, .unchecked = true}), ">马<"));
}

TEST_CASE("a diagram replaces only a diagram") {
  const testing::ScratchFolder folder;
  const std::string file = path_text(folder / "a.svg");
  CHECK(testing::run_yueqi({"diagram", "-o", file}).code == 0);
  CHECK(testing::run_yueqi({"diagram", rook_ending, "-o", file, "--lang", "zh-TW"}).code == 0);
  CHECK(contains(read_file(to_path(file), 1 << 20), ">將<"));
  write_file_atomically(to_path(file), "<svg/>");
  CHECK(contains(testing::run_yueqi({"diagram", "-o", file}).errors, "not an earlier diagram"));
  CHECK(contains(testing::run_yueqi({"diagram", "-o", path_text(folder / "a.png")}).errors, "must end in .svg"));
}

}  // namespace
}  // namespace yueqi::diagram
