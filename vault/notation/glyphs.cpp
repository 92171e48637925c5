#include "vault/notation/glyphs.h"

#include <utf8.h>

namespace yueqi::vault {
namespace {

bool is_character(std::string_view bytes) {
  // Nearly all Chinese text takes the short way.
  const auto lead = static_cast<unsigned char>(bytes[0]);
  if (lead >= 0xE1 && lead <= 0xEC) return (bytes[1] & 0xC0) == 0x80 && (bytes[2] & 0xC0) == 0x80;
  return utf8::is_valid(bytes.begin(), bytes.end());
}

}  // namespace

char32_t folded(char32_t glyph) {
  if (glyph < 0x7F) return glyph < ' ' && glyph != '\n' ? ' ' : glyph;
  if (glyph >= 0x4E00 && glyph < 0xA000) return glyph;
  if (glyph >= U'！' && glyph <= U'～') return glyph - U'！' + '!';
  if (glyph <= 0xA0 || (glyph >= 0x2000 && glyph <= 0x200F)) return ' ';
  if (is_one_of(glyph, U"\u2028\u2029\u202F\u205F\u2060\u3000\uFEFF")) return ' ';
  if ((glyph >= 0x2010 && glyph <= 0x2015) || glyph == U'−') return '-';
  return glyph == U'“' || glyph == U'”' ? '"' : glyph;
}

std::string folded(std::string_view text) {
  std::string plain;
  for (Glyphs glyphs(text); !glyphs.done();) utf8::unchecked::append(glyphs.take(), std::back_inserter(plain));
  return plain;
}

bool Glyphs::skip(std::u32string_view word) {
  if (next_ != word.front()) return false;
  Glyphs ahead = *this;
  for (const char32_t glyph : word) {
    if (!ahead.skip(glyph)) return false;
  }
  *this = ahead;
  return true;
}

void Glyphs::load_other() {
  if (rest_.empty()) {
    next_ = width_ = 0;
    return;
  }
  const auto lead = static_cast<unsigned char>(rest_.front());
  width_ = lead < 0x80 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  if (lead < 0x80) {
    next_ = folded(lead);
  } else if (width_ <= rest_.size() && is_character(rest_.substr(0, width_))) {
    next_ = folded(utf8::unchecked::peek_next(rest_.data()));
  } else {
    next_ = U'\uFFFD';
    width_ = 1;
  }
}

}  // namespace yueqi::vault
