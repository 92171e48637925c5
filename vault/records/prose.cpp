#include "vault/records/prose.h"

#include <algorithm>

namespace yueqi::vault {
namespace {

using Type = Token::Type;

bool is_word(const Token& token) { return token.type == Token::Type::unknown; }
bool is_move(const Token& token) { return token.type == Token::Type::move; }

// An algebraic move is so short that a word such as "a1" shows nothing.
bool quotes_a_move(std::string_view text) {
  for (Glyphs glyphs(text); !glyphs.done(); glyphs.take()) {
    Glyphs ahead = glyphs;
    if (const auto move = scan_move(ahead); move && move->text.size() >= 3) return true;
  }
  return false;
}

}  // namespace

bool has_stray_words(std::span<const Token> line, bool has_moves) {
  for (const Token& token : line) {
    has_moves |= token.type == Type::move;
    if (token.type == Type::result && has_moves) return false;
    if (token.type == Type::unknown) return true;
  }
  return false;
}

bool is_damaged_start(std::span<const Token> tokens) {
  if (std::ranges::count(tokens, Type::move, &Token::type) >= 3) return true;
  return tokens.size() > 1 && tokens[0].type == Type::number && tokens[0].value == 1 &&
         (tokens[1].type == Type::move || resembles_move(tokens[1].text));
}

bool may_hold_moves(std::span<const Token> line) {
  const bool is_numbered = line[0].type == Type::number && line[0].value < 1000 && line[0].text.ends_with('.') &&
                           line[1].type != Type::number;
  const auto word = std::ranges::find_if(line, is_word);
  return is_numbered || std::ranges::any_of(line, is_move) || (line.size() <= 3 && resembles_move(word->text));
}

bool is_sentence(std::span<const Token> line) {
  if (!is_word(line[0]) || resembles_move(line[0].text)) return false;
  const auto last = std::find_if(line.rbegin(), line.rend(), [](const Token& t) { return is_word(t) || is_move(t); });
  return is_word(*last) && !resembles_move(last->text);
}

bool reads_as_prose(std::string_view text) {
  int ideographs = 0;
  int spaces = 0;
  int letters = 0;
  char32_t last = 0;
  for (Glyphs glyphs(text); !glyphs.done();) {
    last = glyphs.take();
    if (last == U'\uFFFD') return false;
    ideographs += last >= 0x3400 && last < 0xA000;
    letters += is_letter(last);
    spaces += last == ' ' && is_letter(glyphs.peek());
  }
  return ideographs >= 2 || spaces >= 2 || letters >= 8 || (letters >= 4 && is_one_of(last, U".!?:"));
}

Token prose_token(std::string_view text) { return {Token::Type::prose, text, quotes_a_move(text)}; }

void gather_prose(std::vector<Token>& line) {
  if (std::ranges::none_of(line, is_word)) return;
  const auto after_moves = std::find_if(line.rbegin(), line.rend(), is_move).base();
  const bool is_numbered = line[0].type == Token::Type::number;
  auto kept = line.begin();
  for (auto first = line.begin(); first != line.end();) {
    const auto end = is_word(*first) ? std::find_if_not(first, line.end(), is_word) : first + 1;
    const std::string_view last = (end - 1)->text;
    const std::string_view text = is_word(*first) ? std::string_view(first->text.begin(), last.end()) : "";
    const bool is_garbled = std::any_of(first, end, [](const Token& token) { return resembles_move(token.text); });
    if (text.empty() || is_garbled || !reads_as_prose(text)) {
      for (; first != end; ++first) *kept++ = *first;
      continue;
    }
    Token prose = prose_token(text);
    // The moves beside it may be ones that it quotes.
    prose.value |= static_cast<int>(end < after_moves || !is_numbered);
    *kept++ = prose;
    first = end;
  }
  line.erase(kept, line.end());
}

}  // namespace yueqi::vault
