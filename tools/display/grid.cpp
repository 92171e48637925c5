// The xiangqi board.
#include "engine/base/format.h"
#include "engine/xiangqi/board/fen.h"
#include "engine/xiangqi/board/move_text.h"
#include "tools/display/drawing.h"
#include "vault/notation/notation.h"

namespace yueqi::diagram {
namespace {

using xiangqi::file_count;
using xiangqi::rank_count;
using xiangqi::Side;

class GridPainter {
 public:
  explicit GridPainter(const Look& look)
      : look_(look),
        corner_{look.coordinates == Coordinates::all ? 110 : 70, look.coordinates == Coordinates::none ? 70 : 110} {}

  Drawing draw(const xiangqi::Setup& setup) const {
    const int foot = look_.coordinates == Coordinates::all ? 40 : 0;
    Drawing drawing{{800 + 2 * corner_.x, 900 + 2 * corner_.y + foot}, 44};
    drawing.board = lines() + posts() + river() + labels();
    for (int rank = 0; rank < rank_count; ++rank) {
      for (int file = 0; file < file_count; ++file) {
        const xiangqi::Square square = xiangqi::make_square(file, rank);
        drawing.points[to_text(square)] = at(file, rank);
        if (const auto& occupant = setup[square]) drawing.pieces += piece(at(file, rank), *occupant, drawing.radius);
      }
    }
    return drawing;
  }

 private:
  Point at(int file, int rank) const {
    return {corner_.x + 100 * (look_.flipped ? 8 - file : file), corner_.y + 100 * (look_.flipped ? rank : 9 - rank)};
  }

  std::string stroke(std::string_view path, int width) const {
    return formatted("<path d=\"{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"{}\"/>\n", path, look_.ink(), width);
  }

  std::string line(int file, int rank, int to_file, int to_rank) const {
    const Point from = at(file, rank);
    const Point to = at(to_file, to_rank);
    return formatted("M{} {}L{} {}", from.x, from.y, to.x, to.y);
  }

  std::string lines() const {
    std::string path = line(0, 0, 0, 9) + line(8, 0, 8, 9);
    for (int rank = 0; rank < rank_count; ++rank) path += line(0, rank, 8, rank);
    for (int file = 1; file < file_count - 1; ++file) path += line(file, 0, file, 4) + line(file, 5, file, 9);
    for (const int rank : {0, 7}) path += line(3, rank, 5, rank + 2) + line(5, rank, 3, rank + 2);
    return formatted(
               "<rect x=\"{}\" y=\"{}\" width=\"824\" height=\"924\" fill=\"{}\" stroke=\"{}\" stroke-width=\"6\"/>\n",
               corner_.x - 12, corner_.y - 12, look_.ground(), look_.ink()) +
           stroke(path, 3);
  }

  // The small corners where the cannons and pawns start.
  std::string posts() const {
    std::string path;
    for (const int rank : {2, 3, 6, 7}) {
      const bool of_cannons = rank == 2 || rank == 7;
      for (int file = of_cannons; file < file_count; file += of_cannons ? 6 : 2) {
        const Point post = at(file, rank);
        for (const int x : {-1, 1}) {
          if (post.x + x < corner_.x || post.x + x > corner_.x + 800) continue;
          for (const int y : {-1, 1})
            path += formatted("M{} {}v{}h{}", post.x + 8 * x, post.y + 22 * y, -14 * y, 14 * x);
        }
      }
    }
    return stroke(path, 2);
  }

  std::string river() const {
    if (look_.script == Script::letters) return "";
    const int y = corner_.y + 450;
    return centred_text({corner_.x + 150, y}, 46, look_.ink(), "楚") +
           centred_text({corner_.x + 250, y}, 46, look_.ink(), "河") +
           centred_text({corner_.x + 550, y}, 46, look_.ink(), look_.script == Script::traditional ? "漢" : "汉") +
           centred_text({corner_.x + 650, y}, 46, look_.ink(), "界");
  }

  // Each side counts the files from its own right.
  std::string labels() const {
    if (look_.coordinates == Coordinates::none) return "";
    constexpr std::string_view numerals = "九八七六五四三二一";
    const int above = corner_.y - 80;
    const int below = corner_.y + 980;
    std::string text;
    for (int file = 0; file < file_count; ++file) {
      const int x = at(file, 0).x;
      const std::string reds =
          look_.script == Script::letters ? std::to_string(9 - file) : std::string(numerals.substr(3 * file, 3));
      text += centred_text({x, look_.flipped ? above : below}, 34, "#000", reds);
      text += centred_text({x, look_.flipped ? below : above}, 34, "#000", std::to_string(file + 1));
      if (look_.coordinates == Coordinates::all) {
        text += centred_text({x, below + 42}, 32, "#555", std::string(1, static_cast<char>('a' + file)));
      }
    }
    for (int rank = 0; rank < rank_count && look_.coordinates == Coordinates::all; ++rank) {
      text += centred_text({corner_.x - 80, at(0, rank).y}, 32, "#555", std::to_string(rank));
    }
    return text;
  }

  // Black's pieces are dark and Red's light, as in books, so that a photocopy still tells them apart.
  std::string piece(Point centre, xiangqi::Setup::Occupant occupant, int radius) const {
    const bool is_red = occupant.side == Side::red;
    const std::string_view colour = is_red && !look_.black_and_white ? "#b81414" : "#000";
    const std::string_view glyph =
        look_.script == Script::letters
            ? std::string_view("KAEHRCP").substr(index(occupant.kind), 1)
            : vault::piece_glyph(occupant.side, occupant.kind, look_.script == Script::traditional);
    return disc(centre, radius - 2, is_red ? "#fff" : colour, colour, 4) +
           centred_text(centre, 54, is_red ? colour : "#fff", glyph, true);
  }

  const Look& look_;
  Point corner_;  // the top left point
};

}  // namespace

Drawing draw_grid(std::string_view fen, const Look& look) {
  return GridPainter(look).draw(xiangqi::parse_board(fen.substr(0, fen.find(' '))));
}

}  // namespace yueqi::diagram
