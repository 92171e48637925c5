#include <stdexcept>

#include "vault/notation/written_move.h"

namespace yueqi::vault {
namespace {

// What a character stands for, by its code modulo a number at which no two of ours meet.
class GlyphValues {
 public:
  // The characters of the first group have the value 1, and so on.
  consteval GlyphValues(std::initializer_list<std::u32string_view> groups) {
    for (const std::u32string_view& group : groups) {
      for (const char32_t glyph : group) {
        if (slots_[glyph % size].value != 0) throw std::logic_error("two characters share a slot");
        slots_[glyph % size] = {glyph, static_cast<int>(&group - groups.begin()) + 1};
      }
    }
  }

  // 0 for any other character.
  int operator[](char32_t glyph) const { return slots_[glyph % size].glyph == glyph ? slots_[glyph % size].value : 0; }

 private:
  static constexpr unsigned size = 95;
  struct Slot {
    char32_t glyph = 0;
    int value = 0;
  };
  std::array<Slot, size> slots_{};
};

std::optional<Kind> chinese_kind(char32_t glyph) {
  static constexpr GlyphValues kinds{U"帅帥将將", U"仕士", U"相象", U"马馬傌㐷", U"车車俥伡", U"炮砲包", U"兵卒"};
  return kinds[glyph] != 0 ? std::optional(static_cast<Kind>(kinds[glyph] - 1)) : std::nullopt;
}

// 1 to 9, or 0 for any other character.
int numeral_value(char32_t glyph) {
  static constexpr GlyphValues numerals{U"1一", U"2二", U"3三", U"4四", U"5五", U"6六", U"7七", U"8八", U"9九"};
  return numerals[glyph];
}

std::optional<int> chinese_direction(char32_t glyph) {
  if (glyph == U'进' || glyph == U'進') return 1;
  if (glyph == U'退') return -1;
  return glyph == U'平' ? std::optional(0) : std::nullopt;
}

int chinese_place(char32_t glyph) {
  if (glyph == U'前') return RelativeMove::front;
  if (glyph == U'中') return RelativeMove::middle;
  if (glyph == U'后' || glyph == U'後') return RelativeMove::rear;
  return numeral_value(glyph) <= 5 ? numeral_value(glyph) : RelativeMove::any;
}

// 炮二平五, 前炮平五, 二兵平五, 前七进一 and 前兵七进一.
std::optional<RelativeMove> scan_chinese(Glyphs& glyphs) {
  RelativeMove move;
  const bool after_digit = is_digit(glyphs.peek());
  move.place = chinese_place(glyphs.peek());
  if (move.place != RelativeMove::any) glyphs.take();
  const auto kind = chinese_kind(glyphs.peek());
  if (kind) glyphs.take();
  move.kind = kind.value_or(Kind::pawn);
  move.file = numeral_value(glyphs.peek());
  if (move.file != 0) glyphs.take();

  const int clues = kind.has_value() + (move.file != 0) + (move.place != RelativeMove::any);
  // A digit before a whole move is the move's number.
  if (clues < 2 || (after_digit && move.file != 0)) return std::nullopt;
  const auto direction = chinese_direction(glyphs.take());
  move.number = numeral_value(glyphs.take());
  if (!direction || move.number == 0) return std::nullopt;
  move.direction = *direction;
  return move;
}

std::optional<int> scan_file(Glyphs& glyphs, char32_t first_letter) {
  if (glyphs.peek() < first_letter || glyphs.peek() >= first_letter + xiangqi::file_count) return std::nullopt;
  return static_cast<int>(glyphs.take() - first_letter);
}

std::optional<int> scan_rank(Glyphs& glyphs) {
  if (!is_digit(glyphs.peek())) return std::nullopt;
  const int rank = digit_value(glyphs.take());
  return rank == 1 && !glyphs.rest().starts_with("0-1") && glyphs.skip('0') ? 10 : rank;
}

bool scan_target(Glyphs& glyphs, char32_t first_letter, BoardMove& move) {
  const auto file = scan_file(glyphs, first_letter);
  const auto rank = scan_rank(glyphs);
  if (!file || !rank) return false;
  move.to_file = *file;
  move.to_rank = *rank;
  return !is_letter(glyphs.peek()) || !move.kind;
}

// h2e2 and H2-E2. Both letters have one case, since E0a2 is algebraic.
std::optional<BoardMove> scan_iccs(Glyphs& glyphs) {
  const char32_t first_letter = glyphs.peek() >= 'a' ? 'a' : 'A';
  BoardMove move;
  move.from_file = scan_file(glyphs, first_letter);
  move.from_rank = scan_rank(glyphs);
  if (!move.from_file || !move.from_rank) return std::nullopt;
  if (!glyphs.skip('-')) glyphs.skip('x');
  return scan_target(glyphs, first_letter, move) ? std::optional(move) : std::nullopt;
}

// c4, cxc4, Hg2, Cbe2, E0a2 and Rh0xh9.
std::optional<BoardMove> scan_algebraic(Glyphs& glyphs) {
  BoardMove move;
  move.kind = glyphs.peek() < 'a' ? letter_kind(glyphs.take()) : Kind::pawn;
  if (!move.kind) return std::nullopt;
  const Glyphs after_piece = glyphs;
  move.from_file = scan_file(glyphs, 'a');
  move.from_rank = scan_rank(glyphs);
  if (!glyphs.skip('x') && move.from_file && move.from_rank) glyphs.skip('-');
  if (scan_target(glyphs, 'a', move)) return move;

  glyphs = after_piece;
  move.from_file = move.from_rank = std::nullopt;
  // What looks like a pawn's move and goes on with a sign and more is a broken move in another notation.
  if (!scan_target(glyphs, 'a', move) || is_one_of(glyphs.peek(), U"-=.")) return std::nullopt;
  return move;
}

template <auto scan>
std::optional<WrittenMove> attempt(Glyphs& glyphs) {
  Glyphs ahead = glyphs;
  const auto parts = scan(ahead);
  if (!parts) return std::nullopt;
  const WrittenMove move{ahead.since(glyphs), *parts};
  glyphs = ahead;
  return move;
}

}  // namespace

std::optional<WrittenMove> scan_move(Glyphs& glyphs) {
  if (!is_letter(glyphs.peek())) {
    const auto move = attempt<scan_chinese>(glyphs);
    return move ? move : attempt<scan_wxf>(glyphs);
  }
  if (const auto move = attempt<scan_iccs>(glyphs)) return move;
  if (const auto move = attempt<scan_wxf>(glyphs)) return move;
  const auto move = attempt<scan_vietnamese>(glyphs);
  return move ? move : attempt<scan_algebraic>(glyphs);
}

bool resembles_move(std::string_view word) {
  Glyphs glyphs(word);
  std::array<char32_t, 5> start{};
  for (char32_t& glyph : start) glyph = glyphs.take();
  if (!glyphs.done()) return false;
  if (is_letter(start[0])) return is_digit(start[1]);
  if (chinese_kind(start[0]) && (start[1] == 0 || numeral_value(start[1]) != 0)) return true;
  if (chinese_place(start[0]) < 0 && chinese_kind(start[1]) && start[2] == 0) return true;
  if (chinese_direction(start[1]) && numeral_value(start[2]) != 0 && start[3] == 0) return true;
  if (!chinese_direction(start[2]) || start[4] != 0) return false;
  return numeral_value(start[1]) != 0 || numeral_value(start[3]) != 0 || chinese_kind(start[0]) ||
         (chinese_place(start[0]) != RelativeMove::any && chinese_kind(start[1]));
}

}  // namespace yueqi::vault
