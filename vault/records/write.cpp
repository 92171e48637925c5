#include "vault/records/write.h"

#include <algorithm>

#include "engine/base/format.h"
#include "engine/base/text.h"
#include "engine/xiangqi/board/move_text.h"
#include "vault/notation/glyphs.h"

namespace yueqi::vault {
namespace {

std::string fen_text(const xiangqi::Fen& fen) { return to_fen(fen.position, fen.no_capture_plies, fen.move_number); }

// PGN has no escape for braces, so they become their full-width twins. Control codes would make the file binary.
std::string braced(std::string_view comment) {
  std::string text = "{";
  for (const char& letter : comment) {
    const bool is_control = static_cast<unsigned char>(letter) < ' ' && letter != '\n' && letter != '\t';
    text += letter == '{' ? "｛" : letter == '}' ? "｝" : is_control ? " " : std::string_view(&letter, 1);
  }
  return text + '}';
}

class MoveTextWriter {
 public:
  MoveTextWriter(const Record& record, Notation notation) : record_(record), notation_(notation) {}

  std::string write() {
    put_comment(record_.notes(Record::root).comment);
    put_line(record_.node(Record::root).next, record_.start().position, false);
    put(result_text(record_.result));
    return text_ + '\n';
  }

 private:
  static constexpr std::size_t line_bytes = 80;

  void put(std::string_view word) {
    if (!text_.empty() && text_.back() != '(') {
      const bool wraps = text_.size() - line_start_ + 1 + word.size() >= line_bytes;
      text_ += wraps ? '\n' : ' ';
      if (wraps) line_start_ = text_.size();
    }
    text_ += word;
  }

  void put_comment(std::string_view comment) {
    if (comment.empty()) return;
    put(braced(comment));
    needs_number_ = true;
  }

  std::string move_text(const Position& position, Move move) const {
    const std::string text = write_move(position, move, notation_);
    return notation_ == Notation::iccs ? pgn_iccs(text) : text;
  }

  void put_move(Record::NodeId id, const Position& position) {
    const Record::Notes& notes = record_.notes(id);
    put_comment(notes.preface);
    const int plies_before = record_.node(id).ply - 1 + index(record_.start().position.side_to_move());
    const bool is_red = position.side_to_move() == Side::red;
    const std::string move = move_text(position, record_.node(id).move);
    const int number = record_.start().move_number + plies_before / 2;
    put(is_red || needs_number_ ? formatted("{}{} {}", number, is_red ? "." : "...", move) : move);
    needs_number_ = false;
    for (const int nag : notes.nags) put(formatted("${}", nag));
    put_comment(notes.comment);
  }

  // The alternatives to a variation's first move are written by the line that it leaves.
  void put_line(Record::NodeId first, Position position, bool is_variation) {
    for (Record::NodeId id = first; id != Record::root; id = record_.node(id).next) {
      put_move(id, position);
      if (id != first || !is_variation) put_alternatives(id, position);
      position.make(record_.node(id).move);
    }
  }

  void put_alternatives(Record::NodeId id, const Position& position) {
    while ((id = record_.node(id).alternative) != Record::root) {
      put("(");
      needs_number_ = true;
      put_line(id, position, true);
      text_ += ')';
      needs_number_ = true;
    }
  }

  const Record& record_;
  Notation notation_;
  std::string text_;
  std::size_t line_start_ = 0;
  bool needs_number_ = true;
};

}  // namespace

std::string tag_line(std::string_view name, std::string_view value) {
  std::string line = "[";
  for (const char letter : name) line += is_letter(letter) || is_digit(letter) ? letter : '_';
  line += " \"";
  for (const char letter : value) {
    if (letter == '"' || letter == '\\') line += '\\';
    line += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
  }
  return line + "\"]\n";
}

std::string pgn_iccs(std::string_view move) {
  return {static_cast<char>(move[0] - 'a' + 'A'), move[1], '-', static_cast<char>(move[2] - 'a' + 'A'), move[3]};
}

std::string write_pgn(const Record& record, Notation notation) {
  constexpr std::array<std::string_view, 4> own_tags{"Game", "Result", "FEN", "Format"};
  std::string text = tag_line("Game", "Chinese Chess");
  for (const auto& [name, value] : record.tags) {
    if (std::ranges::find(own_tags, name) == own_tags.end()) text += tag_line(name, value);
  }
  text += tag_line("Result", result_text(record.result));
  if (const std::string fen = fen_text(record.start()); fen != xiangqi::start_fen) text += tag_line("FEN", fen);
  text += tag_line("Format", notation == Notation::iccs ? "ICCS" : notation == Notation::wxf ? "WXF" : "Chinese");
  return text + '\n' + MoveTextWriter(record, notation).write();
}

std::string write_move_list(const Record& record, Notation notation) {
  std::string text = fen_text(record.start()) + " moves";
  for (const std::string& move : write_line(record.start().position, record.main_line(), notation)) text += ' ' + move;
  return text;
}

}  // namespace yueqi::vault
