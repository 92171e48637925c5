#include "tools/play/editor.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/checkers/rules/fen.h"
#include "engine/checkers/rules/move_text.h"
#include "engine/xiangqi/board/fen.h"
#include "engine/xiangqi/board/move_text.h"
#include "tools/play/chinese_words.h"
#include "vault/notation/notation.h"

namespace yueqi::play {
namespace {

class XiangqiEditor final : public Editor {
 public:
  void load(std::string_view fen) override {
    const std::vector<std::string_view> fields = split_words(fen);
    xiangqi::Setup setup = xiangqi::parse_board(fields.empty() ? "" : fields[0]);
    if (fields.size() > 1) setup.side_to_move = parse_side(fields[1]);
    setup_ = setup;
  }

  void clear() override { setup_.points = {}; }

  void put(std::string_view piece, std::string_view point) override {
    const Occupant occupant = parse_piece(piece);
    const auto [side, kind] = occupant;
    const xiangqi::Square square = parse_point(point);
    if (!may_stand_on(side, kind, square))
      fail("{}'s {} can never stand on {}", side_name(side), piece_name(side, kind), to_text(square));
    if (kind == xiangqi::Kind::king)
      std::ranges::replace(setup_.points, std::optional(occupant), std::optional<Occupant>());
    const int most = xiangqi::pieces_of_kind[index(kind)];
    if (setup_[square] != occupant && std::ranges::count(setup_.points, std::optional(occupant)) >= most) {
      fail("{} already has {} {}s", side_name(side), most, piece_name(side, kind));
    }
    setup_[square] = occupant;
  }

  void remove(std::string_view point) override {
    std::optional<Occupant>& occupant = setup_[parse_point(point)];
    if (!occupant) fail("there is no piece on {}", point);
    occupant.reset();
  }

  void set_mover(std::string_view side) override { setup_.side_to_move = parse_side(side); }

  std::string fen() const override {
    return board_text(setup_) + (setup_.side_to_move == xiangqi::Side::red ? " w" : " b");
  }

 private:
  using Occupant = xiangqi::Setup::Occupant;

  static xiangqi::Side parse_side(std::string_view text) {
    const std::string word = plain_word(text);
    if (word == "red" || word == "r" || word == "w") return xiangqi::Side::red;
    if (word != "black" && word != "b") fail("{} is neither red nor black", quote(text));
    return xiangqi::Side::black;
  }

  static xiangqi::Square parse_point(std::string_view text) {
    const auto square = xiangqi::parse_square(plain_word(text));
    if (!square) fail("{} is no point from a0 to i9", quote(text));
    return *square;
  }

  // 红车, 黑方 象.
  static std::optional<Occupant> parse_chinese_piece(std::string_view text) {
    for (int at = 0; at < xiangqi::kind_count; ++at) {
      const auto kind = static_cast<xiangqi::Kind>(at);
      for (const xiangqi::Side side : xiangqi::both_sides) {
        for (const std::string_view glyph : {vault::piece_glyph(side, kind), vault::piece_glyph(side, kind, true)}) {
          if (text.ends_with(glyph) && text != glyph)
            return Occupant{parse_side(text.substr(0, text.size() - glyph.size())), kind};
        }
      }
    }
    return std::nullopt;
  }

  static Occupant parse_piece(std::string_view text) {
    if (const auto occupant = text.size() == 1 ? xiangqi::parse_piece_letter(text[0]) : std::nullopt) return *occupant;
    const std::vector<std::string_view> words = split_words(text);
    for (int at = 0; at < xiangqi::kind_count && words.size() == 2; ++at) {
      const auto kind = static_cast<xiangqi::Kind>(at);
      if (lower_case(words[1]) == name_of(kind)) return {parse_side(words[0]), kind};
    }
    if (const auto occupant = parse_chinese_piece(text)) return *occupant;
    fail("{} is no piece: write one of KABNRCP for Red, kabnrcp for Black, or words such as red rook", quote(text));
  }

  xiangqi::Setup setup_;
};

class CheckersEditor final : public Editor {
 public:
  void load(std::string_view fen) override {
    const std::string text = to_fen(checkers::parse_fen(fen.substr(0, fen.find(" finished="))).position);
    board_ = text.substr(0, text.find(' '));
    mover_ = text.back();
  }

  void clear() override {
    std::ranges::replace_if(
        board_, [](char mark) { return mark != '/'; }, '.');
  }

  void put(std::string_view piece, std::string_view point) override {
    const char army = parse_army(piece);
    char& mark = mark_at(point);
    if (mark != army && std::ranges::count(board_, army) >= checkers::full_army)
      fail("army {} already has ten men", army);
    mark = army;
  }

  void remove(std::string_view point) override {
    char& mark = mark_at(point);
    if (mark == '.') fail("there is no man on {}", point);
    mark = '.';
  }

  void set_mover(std::string_view side) override { mover_ = parse_army(side); }

  std::string fen() const override { return board_ + ' ' + mover_; }

 private:
  static char parse_army(std::string_view text) {
    if (text.size() != 1 || text[0] < '1' || text[0] > '6') fail("{} is no army from 1 to 6", quote(text));
    return text[0];
  }

  char& mark_at(std::string_view point) {
    for (const checkers::Cell cell : checkers::star.cells) {
      // One slash comes before it for each row above.
      if (to_text(cell) == lower_case(point)) return board_[checkers::star.ordinal[cell] + checkers::star.row[cell]];
    }
    fail("{} is no cell of the star", quote(point));
  }

  std::string board_;  // as in a FEN
  char mover_ = '1';
};

}  // namespace

std::unique_ptr<Editor> make_editor(const Variant& variant, std::string_view fen) {
  std::unique_ptr<Editor> editor;
  if (traits_of(variant).board == BoardShape::grid) {
    editor = std::make_unique<XiangqiEditor>();
  } else {
    editor = std::make_unique<CheckersEditor>();
  }
  editor->load(fen);
  return editor;
}

}  // namespace yueqi::play
