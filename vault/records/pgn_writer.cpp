#include "vault/records/pgn_writer.h"

#include <utility>

#include "engine/base/format.h"
#include "vault/records/write.h"

namespace yueqi::vault {

PgnWriter::PgnWriter(Variant variant, Layout layout, Notation notation)
    : variant_(std::move(variant)), layout_(layout), notation_(notation) {
  tag("Game", variant_.is_xiangqi() ? "Chinese Chess" : "Chinese Checkers");
}

void PgnWriter::tag(std::string_view name, std::string_view value) { tags_ += tag_line(name, value); }

void PgnWriter::notation_tag() {
  if (!variant_.is_xiangqi()) return tag("Variant", variant_.text());
  tag("Format", pgn_format_name(notation_));
}

void PgnWriter::move(int round, bool opens_round, std::string_view text) {
  const std::string word = variant_.is_xiangqi() && notation_ == Notation::iccs ? pgn_iccs(text) : std::string(text);
  if (!std::exchange(needs_number_, false) && !opens_round) return put(word);
  if (layout_ == Layout::rounds && depth_ == 0) end_line();
  put(std::to_string(round).append(opens_round ? ". " : "... ").append(word));
}

void PgnWriter::nag(int number) { put(formatted("${}", number)); }

// PGN has no escape for braces, so they become their full-width twins. Control codes would make the file binary.
bool PgnWriter::replaces_in_comment(char sign) {
  return sign == '{' || sign == '}' || (static_cast<unsigned char>(sign) < ' ' && sign != '\n' && sign != '\t');
}

void PgnWriter::comment(std::string_view text) {
  if (text.empty()) return;
  std::string braced = "{";
  for (const char& letter : text) {
    braced += !replaces_in_comment(letter) ? std::string_view(&letter, 1)
              : letter == '{'              ? "｛"
              : letter == '}'              ? "｝"
                                           : " ";
  }
  put(braced + '}');
  needs_number_ |= layout_ == Layout::filled;
}

void PgnWriter::open_variation() {
  put("(");
  ++depth_;
  needs_number_ = true;
}

void PgnWriter::close_variation() {
  moves_ += ')';
  --depth_;
  needs_number_ |= layout_ == Layout::filled;
}

std::string PgnWriter::finish(std::string_view result) {
  put(result);
  return tags_ + '\n' + moves_ + '\n';
}

void PgnWriter::put(std::string_view word) {
  constexpr std::size_t line_bytes = 80;
  const bool is_full = layout_ == Layout::filled && moves_.size() - line_start_ + 1 + word.size() >= line_bytes;
  const bool wraps = std::exchange(line_has_ended_, false) || is_full;
  if (!moves_.empty() && moves_.back() != '(') {
    moves_ += wraps ? '\n' : ' ';
    if (wraps) line_start_ = moves_.size();
  }
  moves_ += word;
}

}  // namespace yueqi::vault
