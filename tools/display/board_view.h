// Boards for a terminal. Every character used is either ASCII or wide in all locales, so the columns always line up.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/games/variant.h"
#include "tools/display/style.h"

namespace yueqi::terminal {

// The cells on which a checkers move's man stood, in order.
struct Trail {
  char army = '1';
  std::vector<std::string> cells;
};

struct BoardView {
  Style style;
  bool flipped = false;
  std::string last_move;               // in the protocol's notation; may be empty
  std::map<std::string, char> labels;  // checkers: what to show in brackets, by cell
  std::vector<Trail> trails{};         // checkers: the oldest first
};

// These read only the board of a FEN, which need not be a legal position. Each line ends in a newline.
std::string draw_xiangqi(std::string_view fen, const BoardView& view);
std::string draw_star(std::string_view fen, const BoardView& view);

// On the colour of an army's men, from '1' to '6'.
std::string in_army_colour(std::string_view text, char army, Style style);

inline std::string draw_board(const Variant& variant, std::string_view fen, const BoardView& view) {
  return traits_of(variant).board == BoardShape::grid ? draw_xiangqi(fen, view) : draw_star(fen, view);
}

}  // namespace yueqi::terminal
