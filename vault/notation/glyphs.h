// Reading UTF-8 one character at a time, with typographic forms folded to ASCII.
#pragma once

#include <string>
#include <string_view>

namespace yueqi::vault {

// Full-width forms, dashes, curly quotes and every kind of space but the line feed become ASCII.
char32_t folded(char32_t glyph);
// The same for a whole text.
std::string folded(std::string_view text);

constexpr bool is_digit(char32_t glyph) { return glyph >= '0' && glyph <= '9'; }
constexpr bool is_letter(char32_t glyph) { return (glyph | 0x20) >= 'a' && (glyph | 0x20) <= 'z'; }
constexpr bool is_one_of(char32_t glyph, std::u32string_view glyphs) {
  return glyphs.find(glyph) != std::u32string_view::npos;
}

// A place in a text. Copy it to look ahead.
class Glyphs {
 public:
  explicit Glyphs(std::string_view text) : rest_(text) { load(); }

  bool done() const { return rest_.empty(); }
  bool at_line_end() const { return done() || next_ == '\n'; }
  std::string_view rest() const { return rest_; }
  std::string_view rest_of_line() const { return rest_.substr(0, rest_.find('\n')); }
  // The text from `start` to here, as it was written.
  std::string_view since(const Glyphs& start) const { return start.rest_.substr(0, start.rest_.size() - rest_.size()); }

  // Folded; 0 at the end.
  char32_t peek() const { return next_; }
  char32_t take() {
    const char32_t glyph = next_;
    skip_bytes(width_);
    return glyph;
  }
  // These move on only if the text matches.
  bool skip(char32_t glyph) { return next_ == glyph && take() != 0; }
  bool skip(std::u32string_view word);

  void skip_spaces() {
    while (next_ == ' ') take();
  }
  void skip_bytes(std::size_t count) {
    rest_.remove_prefix(count);
    load();
  }

 private:
  void load() {
    if (rest_.empty() || rest_.front() < ' ' || rest_.front() > '~') return load_other();
    next_ = static_cast<unsigned char>(rest_.front());
    width_ = 1;
  }
  void load_other();

  std::string_view rest_;
  char32_t next_ = 0;
  unsigned width_ = 0;
};

}  // namespace yueqi::vault
