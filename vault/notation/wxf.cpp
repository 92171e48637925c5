// WXF notation as it is today, and as its older standards and some sites have it.
#include "engine/xiangqi/board/fen.h"
#include "vault/notation/written_move.h"

namespace yueqi::vault {
namespace {

using Style = RelativeMove::Style;

// The old file standard has G for the advisor and M for the bishop.
std::optional<Kind> wxf_kind(char32_t glyph) {
  if (glyph == 'G' || glyph == 'g') return Kind::advisor;
  return glyph == 'M' || glyph == 'm' ? Kind::bishop : letter_kind(glyph);
}

std::optional<int> sign_direction(char32_t glyph) {
  if (glyph == '+') return 1;
  if (glyph == '-') return -1;
  return glyph == '=' || glyph == '.' ? std::optional(0) : std::nullopt;
}

int sign_place(char32_t glyph) {
  const auto direction = sign_direction(glyph);
  return direction ? RelativeMove::middle + *direction : RelativeMove::any;
}

int letter_place(char32_t glyph) {
  if (glyph == 'f' || glyph == 'F') return RelativeMove::front;
  return is_one_of(glyph, U"rRbB") ? RelativeMove::rear : RelativeMove::any;
}

// C2, C+, Pb and Cf.
std::optional<RelativeMove> letter_first(char32_t first, char32_t second) {
  const auto kind = wxf_kind(first);
  if (!kind) return std::nullopt;
  RelativeMove move{*kind, digit_value(second), sign_place(second), 0, 0, Style::wxf};
  if (kind == Kind::pawn && second >= 'a' && second <= 'e') move.place = static_cast<int>(second - 'a') + 1;
  if (first < 'a' && (second == 'f' || second == 'r')) move.place = letter_place(second);
  if (kind == Kind::pawn && (second == '+' || second == '-')) move.style = Style::wxf_inner_pawn;
  return move.file != 0 || move.place != RelativeMove::any ? std::optional(move) : std::nullopt;
}

// +C and fC; for pawns +7 and 27, and of old ++, --, 7+ and 77.
std::optional<RelativeMove> place_first(char32_t first, char32_t second) {
  const int file = digit_value(first);
  if ((second == '+' || second == '-') && (first == second || file != 0)) {
    return RelativeMove{Kind::pawn, file, sign_place(second), 0, 0, Style::old_wxf};
  }
  if (first == second && file > 5) return RelativeMove{Kind::pawn, file, RelativeMove::middle, 0, 0, Style::old_wxf};

  const auto kind = wxf_kind(second);
  const int place = is_letter(first) ? letter_place(first) : file >= 1 && file <= 5 ? file : sign_place(first);
  if (first == '.' || place == RelativeMove::any) return std::nullopt;
  if (!kind && (is_letter(first) || digit_value(second) == 0)) return std::nullopt;
  return RelativeMove{kind.value_or(Kind::pawn), digit_value(second), place, 0, 0, Style::wxf};
}

// C25 for C2=5. Only pieces that move in lines go sideways.
bool is_signless(const RelativeMove& move, char32_t third, char32_t next) {
  return move.place == RelativeMove::any && !moves_diagonally(move.kind) && digit_value(third) != 0 &&
         digit_value(third) != move.file && !is_digit(next) && !is_letter(next) && !is_one_of(next, U".-/");
}

}  // namespace

std::optional<Kind> letter_kind(char32_t glyph) {
  if (!is_letter(glyph)) return std::nullopt;
  const auto occupant = xiangqi::parse_piece_letter(static_cast<char>(glyph));
  return occupant ? std::optional(occupant->kind) : std::nullopt;
}

std::optional<RelativeMove> scan_wxf(Glyphs& glyphs) {
  const char32_t first = glyphs.take();
  const char32_t second = glyphs.take();
  auto move = letter_first(first, second);
  if (!move) move = place_first(first, second);
  if (!move) return std::nullopt;

  const char32_t sign = glyphs.take();
  if (is_signless(*move, sign, glyphs.peek())) {
    move->number = digit_value(sign);
    move->style = Style::signless_wxf;
    return move;
  }
  const auto direction = sign_direction(sign);
  move->number = digit_value(glyphs.take());
  if (!direction || move->number == 0) return std::nullopt;
  // "12.3" is more often a move number with something glued to it, and "1C2" always is.
  if (is_digit(first) && glyphs.peek() > ' ' && glyphs.peek() != ')') return std::nullopt;
  // No bishop goes sideways: this M is a Vietnamese knight.
  if ((first == 'M' || first == 'm') && direction == 0) return std::nullopt;
  move->direction = *direction;
  return move;
}

std::string wxf_text(const RelativeMove& move) {
  const char letter = "KAEHRCP"[index(move.kind)];
  std::string text;
  switch (move.place) {
    case RelativeMove::any: text = {letter, static_cast<char>('0' + move.file)}; break;
    case RelativeMove::front: text = {'+', letter}; break;
    case RelativeMove::rear: text = {'-', letter}; break;
    case RelativeMove::middle: text = {letter, 'b'}; break;
    default: text = {letter, static_cast<char>('a' + move.place - 1)};
  }
  return text + "-=+"[move.direction + 1] + static_cast<char>('0' + move.number);
}

}  // namespace yueqi::vault
