// Vietnamese notation has WXF's four parts with signs of its own: P2-5 and Xt/1, or in words "Pháo 2 bình 5".
#include <algorithm>

#include "vault/notation/written_move.h"

namespace yueqi::vault {
namespace {

// A letter of the notation's words in lower case and without its marks, which people often leave out; else 0.
char bare_letter(char32_t glyph) {
  if (glyph < 0x80) return is_letter(glyph) ? static_cast<char>(glyph | 0x20) : '\0';
  constexpr std::array<std::u32string_view, 6> letters{U"aáãâấÁÃÂẤ",     U"eêếÊẾ",   U"iìĩÌĨ",
                                                       U"oóôốơớợÓÔỐƠỚỢ", U"uùưữÙƯỮ", U"yỹỸ"};
  const auto found = std::ranges::find_if(letters, [&](auto marked) { return is_one_of(glyph, marked); });
  return found == letters.end() ? '\0' : static_cast<char>(found->front());
}

// Takes the spaces after it too.
std::string scan_bare_word(Glyphs& glyphs) {
  std::string word;
  for (; word.size() < 8; glyphs.take()) {
    if (glyphs.peek() >= 0x300 && glyphs.peek() < 0x370) continue;  // a mark that is stored apart
    const char letter = bare_letter(glyphs.peek());
    if (letter == 0) break;
    word += letter;
  }
  glyphs.skip_spaces();
  return word;
}

int scan_figure(Glyphs& glyphs) {
  return is_digit(glyphs.peek()) && glyphs.peek() != '0' ? static_cast<int>(glyphs.take() - '0') : 0;
}

std::optional<Kind> word_kind(std::string_view word) {
  if (word == "tuong") return Kind::bishop;
  if (word == "soai") return Kind::king;
  if (word == "si" || word == "sy") return Kind::advisor;
  if (word == "ma") return Kind::knight;
  if (word == "xe") return Kind::rook;
  if (word == "phao") return Kind::cannon;
  return word == "binh" || word == "tot" || word == "chot" ? std::optional(Kind::pawn) : std::nullopt;
}

int word_place(std::string_view word) {
  if (word == "truoc") return RelativeMove::front;
  return word == "giua" ? RelativeMove::middle : word == "sau" ? RelativeMove::rear : RelativeMove::any;
}

std::optional<int> word_direction(std::string_view word) {
  if (word == "tan" || word == "tien") return 1;
  if (word == "thoai" || word == "lui") return -1;
  return word == "binh" ? std::optional(0) : std::nullopt;
}

std::optional<RelativeMove> scan_in_words(Glyphs& glyphs) {
  RelativeMove move{.style = RelativeMove::Style::vietnamese};
  const auto kind = word_kind(scan_bare_word(glyphs));
  if (!kind) return std::nullopt;
  Glyphs ahead = glyphs;
  move.place = word_place(scan_bare_word(ahead));
  if (move.place != RelativeMove::any) glyphs = ahead;
  move.file = scan_figure(glyphs);
  glyphs.skip_spaces();
  const auto direction = word_direction(scan_bare_word(glyphs));
  move.number = scan_figure(glyphs);
  if (!direction || move.number == 0 || (move.file == 0 && move.place == RelativeMove::any)) return std::nullopt;
  move.direction = *direction;
  // Only a tone mark tells tướng from tượng, but no move of a king is one of a bishop.
  const bool is_king_step = move.file >= 4 && move.file <= 6 && (move.direction == 0 || move.number == 1);
  move.kind = kind == Kind::bishop && is_king_step ? Kind::king : *kind;
  return move;
}

std::optional<Kind> scan_short_kind(Glyphs& glyphs) {
  switch (glyphs.peek() < 0x80 ? bare_letter(glyphs.take()) : '\0') {
    case 't': return glyphs.skip('g') || glyphs.skip('G') ? Kind::king : Kind::bishop;
    case 'v': return Kind::bishop;
    case 's': return Kind::advisor;
    case 'm': return Kind::knight;
    case 'x': return Kind::rook;
    case 'p': return Kind::cannon;
    case 'b':
    case 'c': return Kind::pawn;
    default: return std::nullopt;
  }
}

int scan_short_place(Glyphs& glyphs) {
  if (!is_one_of(glyphs.peek(), U"sgtSGT")) return RelativeMove::any;
  return RelativeMove::rear + static_cast<int>(std::string_view("sgt").find(bare_letter(glyphs.take())));
}

// P2-5 and Xt-2; among many pawns also Bt7.1, and B27-6 for the second on file 7.
std::optional<RelativeMove> scan_short(Glyphs& glyphs) {
  RelativeMove move{.style = RelativeMove::Style::vietnamese};
  const auto kind = scan_short_kind(glyphs);
  if (!kind) return std::nullopt;
  move.kind = *kind;
  move.place = scan_short_place(glyphs);
  move.file = scan_figure(glyphs);
  if (move.place == RelativeMove::any) move.place = scan_short_place(glyphs);
  if (kind == Kind::pawn && move.place == RelativeMove::any && move.file <= 5 && is_digit(glyphs.peek())) {
    move.place = move.file;
    move.file = scan_figure(glyphs);
  }
  if (move.file == 0 && move.place == RelativeMove::any && kind != Kind::king) return std::nullopt;
  const auto sign = std::u32string_view(U"/-.").find(glyphs.take());
  move.number = scan_figure(glyphs);
  if (sign == std::u32string_view::npos || move.number == 0) return std::nullopt;
  move.direction = static_cast<int>(sign) - 1;
  return move;
}

}  // namespace

std::optional<RelativeMove> scan_vietnamese(Glyphs& glyphs) {
  for (const auto scan : {scan_short, scan_in_words}) {
    Glyphs ahead = glyphs;
    const auto move = scan(ahead);
    if (!move) continue;
    glyphs = ahead;
    return move;
  }
  return std::nullopt;
}

std::optional<RelativeMove> as_vietnamese(std::string_view text) {
  Glyphs glyphs(text);
  const auto move = scan_vietnamese(glyphs);
  return glyphs.done() ? move : std::nullopt;
}

std::string vietnamese_text(const RelativeMove& move) {
  std::string text = std::array{"Tg", "S", "T", "M", "X", "P", "B"}[index(move.kind)];
  if (move.place < 0) text += "sgt"[move.place - RelativeMove::rear];
  if (move.place > 0) text += static_cast<char>('0' + move.place);
  if (move.file != 0) text += static_cast<char>('0' + move.file);
  return text + "/-."[move.direction + 1] + static_cast<char>('0' + move.number);
}

}  // namespace yueqi::vault
