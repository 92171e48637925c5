#include "engine/base/format.h"
#include "engine/xiangqi/board/fen.h"
#include "engine/xiangqi/board/move_text.h"
#include "tools/console/language.h"
#include "tools/display/board_view.h"
#include "vault/notation/notation.h"

namespace yueqi::terminal {
namespace {

using xiangqi::file_count;
using xiangqi::make_square;
using xiangqi::Move;
using xiangqi::rank_count;
using xiangqi::Setup;
using xiangqi::Side;
using xiangqi::Square;

// Colours of the 256-colour palette.
constexpr int wood = 223;
constexpr int palace_wood = 180;
constexpr int moved_wood = 150;
constexpr int grid_ink = 137;
constexpr int red_ink = 160;
constexpr int black_ink = 16;

std::string colours(int background, int foreground, bool bold = false) {
  return formatted("{}48;5;{};38;5;{}", bold ? "1;" : "", background, foreground);
}

class XiangqiPainter {
 public:
  XiangqiPainter(std::string_view fen, const BoardView& view)
      : setup_(xiangqi::parse_board(fen.substr(0, fen.find(' ')))),
        view_(view),
        last_(xiangqi::parse_move(view.last_move).value_or(Move{})) {}

  std::string draw() const {
    const Side near = view_.flipped ? Side::black : Side::red;
    std::string text = file_numbers(~near);
    for (int row = 0; row < rank_count; ++row) {
      const int rank = view_.flipped ? row : rank_count - 1 - row;
      text += ' ' + faint(std::to_string(rank)) + ' ';
      for (int column = 0; column < file_count; ++column) text += point(make_square(file_in(column), rank));
      text += row == 4 ? '\n' + river() : "\n";
    }
    return text + file_letters() + file_numbers(near);
  }

 private:
  int file_in(int column) const { return view_.flipped ? file_count - 1 - column : column; }
  std::string faint(std::string_view text) const { return view_.style.paint(text, ink::faint); }

  std::string point(Square square) const {
    const auto& piece = setup_[square];
    const bool moved = square == last_.from() || square == last_.to();
    if (!view_.style.rich)
      return formatted("{}{}{}", moved ? '[' : ' ', piece ? letter_of(*piece) : '.', moved ? ']' : ' ');
    const int ground = moved                                                            ? moved_wood
                       : in_palace(Side::red, square) || in_palace(Side::black, square) ? palace_wood
                                                                                        : wood;
    if (!piece) return view_.style.paint(" ＋ ", colours(ground, grid_ink));
    return view_.style.paint(formatted(" {} ", vault::piece_glyph(piece->side, piece->kind, is_traditional_)),
                             colours(ground, piece->side == Side::red ? red_ink : black_ink, true));
  }

  std::string river() const {
    if (!view_.style.rich) return "    " + std::string(25, '~') + '\n';
    return "   " +
           view_.style.paint(formatted("     楚  河              {}  界     ", is_traditional_ ? "漢" : "汉"),
                             colours(wood, grid_ink)) +
           '\n';
  }

  std::string file_letters() const {
    std::string text = "  ";
    for (int column = 0; column < file_count; ++column) {
      const char letter = static_cast<char>('a' + file_in(column));
      text += view_.style.rich ? formatted("{}  {}", column == 0 ? "" : " ", letter) : formatted("  {}", letter);
    }
    return faint(text) + '\n';
  }

  // As Chinese and WXF notation count them: from each player's right.
  std::string file_numbers(Side side) const {
    constexpr std::array<std::string_view, 2> numerals{"一二三四五六七八九", "１２３４５６７８９"};
    std::string text = "  ";
    for (int column = 0; column < file_count; ++column) {
      const int from_right = side == Side::red ? file_count - 1 - file_in(column) : file_in(column);
      text += "  ";
      text += view_.style.rich ? std::string(numerals[index(side)].substr(3 * from_right, 3))
                               : std::to_string(from_right + 1);
    }
    return faint(text) + '\n';
  }

  Setup setup_;
  const BoardView& view_;
  Move last_;
  bool is_traditional_ = language_of(Stream::output) == Language::traditional_chinese;
};

}  // namespace

std::string draw_xiangqi(std::string_view fen, const BoardView& view) { return XiangqiPainter(fen, view).draw(); }

}  // namespace yueqi::terminal
