// A move's text taken apart, before any position is known, and the step that finds the move it means.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <variant>

#include "vault/notation/glyphs.h"
#include "vault/notation/notation.h"

namespace yueqi::vault {

// Chinese, WXF and Vietnamese notation: seen from the mover, whose files run from 1 on the right to 9.
struct RelativeMove {
  // Among like pieces that share a file. 1 to 5 count from the front.
  enum Place : std::int8_t { rear = -3, middle, front, any };
  enum class Style : std::uint8_t {
    chinese,
    vietnamese,  // and nothing else; P2-5 is scanned as WXF
    wxf,
    wxf_inner_pawn,  // P+ and P-, which among four or five pawns are the second and the last but one
    old_wxf,         // a form that today's standard lacks
    signless_wxf     // C25, which may as well be an opening's code
  };

  Kind kind = Kind::pawn;
  int file = 0;  // 0 if not given
  int place = any;
  int direction = 0;  // 1 forward, -1 back, 0 sideways
  int number = 0;
  Style style = Style::chinese;
};

// ICCS and algebraic notation. Ranks are as written, so from 0 or from 1.
struct BoardMove {
  std::optional<Kind> kind;  // ICCS names none
  std::optional<int> from_file;
  std::optional<int> from_rank;
  int to_file = 0;
  int to_rank = 0;
};

struct WrittenMove {
  std::string_view text;
  std::variant<RelativeMove, BoardMove> parts;
};

// Takes a move from the front of the text, if one is there. What follows may be glued to it.
std::optional<WrittenMove> scan_move(Glyphs& glyphs);
// Whether a word that is no move seems to be a mistyped or unfinished one.
bool resembles_move(std::string_view word);

// What a whole game must agree on, since one move's text does not tell.
struct Dialect {
  int first_rank = 0;
  bool is_vietnamese = false;  // P2-5 moves a cannon sideways, not a pawn back
  bool is_old_wxf = false;     // 33.4 moves the middle pawn on file 3, not the third
};

// The legal moves that a text may mean.
struct Meanings {
  std::array<Move, 5> moves{};
  int count = 0;
  bool has_favourite = false;  // of several, custom means the first
};
Meanings meanings_of(const Position& position, const WrittenMove& move, const Dialect& dialect);

// The one legal move that fits, or the favourite. Throws Error if there is none, or it is ambiguous.
Move resolve(const Position& position, const WrittenMove& move, const Dialect& dialect = {});

// Each notation's own part of scan_move() and write_move(). A scanner that fails may have taken some of the text.
std::optional<RelativeMove> scan_wxf(Glyphs& glyphs);
std::optional<RelativeMove> scan_vietnamese(Glyphs& glyphs);
std::string wxf_text(const RelativeMove& move);
std::string vietnamese_text(const RelativeMove& move);
// The whole text as a Vietnamese move, if it is one.
std::optional<RelativeMove> as_vietnamese(std::string_view text);
// By the letters of FEN.
std::optional<Kind> letter_kind(char32_t glyph);
// 1 to 9, or 0 for any other character.
constexpr int digit_value(char32_t glyph) { return is_digit(glyph) ? static_cast<int>(glyph - '0') : 0; }

// The squares of the mover's pieces of one kind that share a file with another: the right-hand file first, and each
// file from the front.
std::vector<Square> stacked_pieces(const Position& position, Kind kind);

constexpr int file_number(Side side, Square square) {
  return side == Side::red ? xiangqi::file_count - file_of(square) : file_of(square) + 1;
}
constexpr bool moves_diagonally(Kind kind) {
  return kind == Kind::advisor || kind == Kind::bishop || kind == Kind::knight;
}

}  // namespace yueqi::vault
