// Boards as SVG elements. They use only plain shapes and text on a baseline, which word processors draw as browsers do.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace yueqi::diagram {

enum class Script : std::uint8_t { simplified, traditional, letters };
enum class Coordinates : std::uint8_t { usual, all, none };

struct Look {
  bool flipped = false;
  bool black_and_white = false;
  Script script = Script::simplified;
  Coordinates coordinates = Coordinates::usual;

  std::string_view ink() const { return black_and_white ? "#000" : "#4a3418"; }
  std::string_view ground() const { return black_and_white ? "#fff" : "#fbefd5"; }
};

struct Point {
  int x = 0;
  int y = 0;
};

struct Drawing {
  Point size;
  int radius = 0;                       // of a piece
  std::map<std::string, Point> points;  // by their names in a move
  std::string board;
  std::string pieces;
};

// These read only the board of a FEN. They throw Error.
Drawing draw_grid(std::string_view fen, const Look& look);
Drawing draw_star(std::string_view fen, const Look& look);

// Any text is safe.
std::string escaped(std::string_view text);
std::string centred_text(Point centre, int size, std::string_view colour, std::string_view text, bool bold = false);
std::string disc(Point centre, int radius, std::string_view fill, std::string_view edge, int edge_width);

}  // namespace yueqi::diagram
