#include "vault/records/pgn_tokens.h"

#include <algorithm>

#include "vault/records/record.h"

namespace yueqi::vault {
namespace {

using Type = Token::Type;

int scan_integer(Glyphs& glyphs) {
  int value = 0;
  while (is_digit(glyphs.peek())) value = std::min(value * 10 + static_cast<int>(glyphs.take() - '0'), 1'000'000);
  return value;
}

// A comment whose brace is never closed must not swallow the games after it: it ends where the next tags begin.
Token scan_braces(Glyphs& glyphs) {
  const bool is_wide = glyphs.rest().front() != '{';
  glyphs.take();
  const Glyphs start = glyphs;
  std::optional<Glyphs> next_tags;
  for (; !glyphs.done(); glyphs.take()) {
    // Between ASCII braces, full-width ones are text.
    const char32_t glyph = is_wide || glyphs.rest().front() == static_cast<char>(glyphs.peek()) ? glyphs.peek() : 0;
    if (glyph == '}') {
      const Token comment{Type::comment, glyphs.since(start)};
      glyphs.take();
      return comment;
    }
    if (glyph == '{' && next_tags) break;
    if (glyph == '\n' && !next_tags && glyphs.rest().starts_with("\n[")) {
      if (glyphs.rest().substr(0, 24).find(" \"") != std::string_view::npos) next_tags = glyphs;
    }
  }
  glyphs = next_tags.value_or(glyphs);
  return {Type::unclosed_comment, glyphs.since(start)};
}

std::optional<Result> scan_score(Glyphs& glyphs) {
  if (glyphs.skip(U"1-0")) return Result::red_wins;
  if (glyphs.skip(U"0-1")) return Result::black_wins;
  if (glyphs.skip(U"1/2-1/2") || glyphs.skip(U"½-½") || glyphs.skip(U"0.5-0.5")) return Result::draw;
  if (glyphs.peek() != '*') return std::nullopt;
  Glyphs ahead = glyphs;
  ahead.take();
  if (ahead.peek() == '*') return std::nullopt;
  glyphs = ahead;
  return Result::unknown;
}

std::string_view scan_word(Glyphs& glyphs) {
  const Glyphs start = glyphs;
  glyphs.take();
  while (!glyphs.at_line_end() && !is_one_of(glyphs.peek(), U" {}(),。")) glyphs.take();
  return glyphs.since(start);
}

// 红胜 and the like, bare or in brackets.
std::optional<Result> scan_verdict(Glyphs& glyphs) {
  Glyphs ahead = glyphs;
  const bool bracketed = ahead.skip('(');
  if (!is_one_of(ahead.peek(), U"红紅黑和")) return std::nullopt;
  const auto result = parse_result(scan_word(ahead));
  if (!result || (bracketed && !ahead.skip(')'))) return std::nullopt;
  glyphs = ahead;
  return result;
}

int scan_mark(Glyphs& glyphs) {
  constexpr std::array<std::pair<std::u32string_view, int>, 16> marks{{{U"!!", 3},
                                                                       {U"??", 4},
                                                                       {U"!?", 5},
                                                                       {U"?!", 6},
                                                                       {U"!", 1},
                                                                       {U"?", 2},
                                                                       {U"+/-", 16},
                                                                       {U"-/+", 17},
                                                                       {U"±", 16},
                                                                       {U"∓", 17},
                                                                       {U"∞", 13},
                                                                       {U"+=", 14},
                                                                       {U"=+", 15},
                                                                       {U"+-", 18},
                                                                       {U"-+", 19},
                                                                       {U"= ", 10}}};
  for (const auto& [mark, nag] : marks) {
    if (glyphs.skip(mark)) return nag;
  }
  return 0;
}

// A sign for check or mate, unless the next move begins with it.
void skip_check_signs(Glyphs& glyphs) {
  while (glyphs.peek() == '+' || glyphs.peek() == '#') {
    if (Glyphs ahead = glyphs; scan_move(ahead)) return;
    glyphs.take();
  }
}

Token scan_plain(Glyphs& glyphs) {
  if (const auto result = scan_score(glyphs)) return {Type::result, {}, static_cast<int>(*result)};
  if (const auto move = scan_move(glyphs)) {
    skip_check_signs(glyphs);
    return {Type::move, move->text, 0, move->parts};
  }
  if (is_digit(glyphs.peek())) {
    const int number = scan_integer(glyphs);
    if (!glyphs.rest().starts_with("..") && is_one_of(glyphs.peek(), U".、:")) glyphs.take();
    return {Type::number, {}, number};
  }
  if (const auto result = scan_verdict(glyphs)) return {Type::result, {}, static_cast<int>(*result)};
  if (const int nag = scan_mark(glyphs)) return {Type::nag, {}, nag};
  if (glyphs.skip('(')) return {Type::open};
  if (glyphs.skip(')')) return {Type::close};
  if (glyphs.skip('$')) {
    const int nag = scan_integer(glyphs);
    return {nag <= 255 ? Type::nag : Type::unknown, {}, nag};
  }
  if (glyphs.skip(U"..") || glyphs.skip(U'…')) {
    while (glyphs.peek() == '.' || glyphs.peek() == U'…') glyphs.take();
    return {Type::ellipsis};
  }
  scan_word(glyphs);
  return {Type::unknown};
}

// PGN's semicolon starts a comment, but one that is glued to a move and followed by another only separates them.
bool at_separating_semicolon(const Glyphs& glyphs) {
  Glyphs ahead = glyphs;
  if (!ahead.skip(';')) return false;
  ahead.skip_spaces();
  if (ahead.peek() == ';' || ahead.peek() == '{') return false;
  const Token token = ahead.at_line_end() ? Token{Type::move} : scan_plain(ahead);
  return token.type == Type::move || (token.type == Type::number && token.value > 0 && scan_move(ahead)) ||
         (token.type == Type::number && ahead.skip(' ') && scan_move(ahead));
}

}  // namespace

void skip_separators(Glyphs& glyphs) {
  while (is_one_of(glyphs.peek(), U" ,、。") || (glyphs.peek() == '.' && !glyphs.rest().starts_with(".."))) {
    glyphs.take();
  }
}

Token scan_token(Glyphs& glyphs) {
  if (glyphs.peek() == '{') return scan_braces(glyphs);
  if (glyphs.skip(';')) {
    const Token comment{Type::comment, glyphs.rest_of_line()};
    glyphs.skip_bytes(comment.text.size());
    return comment;
  }
  const Glyphs start = glyphs;
  Token token = scan_plain(glyphs);
  if (token.text.empty()) token.text = glyphs.since(start);
  if (token.type == Type::move && at_separating_semicolon(glyphs)) glyphs.take();
  return token;
}

}  // namespace yueqi::vault
