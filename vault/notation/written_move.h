// A move's text taken apart, before any position is known, and the step that finds the move it means.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <variant>

#include "vault/notation/glyphs.h"
#include "vault/notation/notation.h"

namespace yueqi::vault {

// Chinese and WXF notation: seen from the mover, whose files run from 1 on the right to 9.
struct RelativeMove {
  // Among like pieces that share a file. 1 to 5 count from the front.
  enum Place : std::int8_t { rear = -3, middle, front, any };

  Kind kind = Kind::pawn;
  int file = 0;  // 0 if not given
  int place = any;
  int direction = 0;  // 1 forward, -1 back, 0 sideways
  int number = 0;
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

// The one legal move that fits. Throws Error if there is none or more than one.
Move resolve(const Position& position, const WrittenMove& move, int first_rank = 0);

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
