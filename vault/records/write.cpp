#include "vault/records/write.h"

#include <algorithm>

#include "engine/base/text.h"
#include "engine/xiangqi/board/move_text.h"
#include "vault/notation/glyphs.h"
#include "vault/records/pgn_writer.h"

namespace yueqi::vault {
namespace {

bool fits_tag_name(char sign) { return is_letter(sign) || is_digit(sign); }

// `position` is followed in xiangqi only, whose notations need it.
void write_tree_line(PgnWriter& writer, const Record& record, Notation notation, Record::NodeId first,
                     Position position, bool is_variation) {
  const bool is_xiangqi = record.variant().is_xiangqi();
  for (Record::NodeId id = first; id != Record::root; id = record.node(id).next) {
    const Record::Node& node = record.node(id);
    const Record::Notes& notes = record.notes(id);
    const int turn = record.first_turn() + node.ply - 1;
    writer.comment(notes.preface);
    writer.move(turn / record.seat_count() + 1, turn % record.seat_count() == 0,
                is_xiangqi ? write_move(position, node.move, notation) : record.move_text(id));
    for (const int nag : notes.nags) writer.nag(nag);
    writer.comment(notes.comment);
    // The alternatives to a variation's first move are written by the line that it leaves.
    Record::NodeId other = id == first && is_variation ? Record::root : node.alternative;
    for (; other != Record::root; other = record.node(other).alternative) {
      writer.open_variation();
      write_tree_line(writer, record, notation, other, position, true);
      writer.close_variation();
    }
    if (is_xiangqi) position.make(node.move);
  }
}

}  // namespace

std::string tag_line(std::string_view name, std::string_view value) {
  std::string line = "[";
  for (const char letter : name) line += fits_tag_name(letter) ? letter : '_';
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
  const bool is_xiangqi = record.variant().is_xiangqi();
  PgnWriter writer(record.variant(), is_xiangqi ? PgnWriter::Layout::filled : PgnWriter::Layout::rounds, notation);
  if (!is_xiangqi) writer.notation_tag();
  for (const auto& [name, value] : record.tags) {
    if (std::ranges::find(own_tags, name) == own_tags.end()) writer.tag(name, value);
  }
  writer.tag("Result", result_text(record.result));
  if (const std::string fen = record.fen(); fen != xiangqi::start_fen) writer.tag("FEN", fen);
  if (is_xiangqi) writer.notation_tag();
  writer.comment(record.notes(Record::root).comment);
  write_tree_line(writer, record, notation, record.node(Record::root).next, record.start().position, false);
  if (!is_xiangqi) writer.end_line();
  return writer.finish(result_text(record.result));
}

void add_pgn_losses(const Record& record, Losses& losses) {
  const auto check = [&](std::string_view text, const auto& is_replaced) {
    for (Glyphs glyphs(text); !glyphs.done();) {
      const Glyphs start = glyphs;
      glyphs.take();
      const std::string_view glyph = glyphs.since(start);
      if (is_replaced(glyph[0]))
        losses.add(Losses::Kind::characters, glyph == "\n" ? "\\n" : glyph == "\t" ? "\\t" : glyph);
    }
  };
  for (const auto& [name, value] : record.tags) {
    check(name, [](char sign) { return !fits_tag_name(sign) && sign != '_'; });
    check(value, [](char sign) { return static_cast<unsigned char>(sign) < ' '; });
  }
  for (Record::NodeId id = 0; id < record.size(); ++id) {
    check(record.notes(id).comment, PgnWriter::replaces_in_comment);
    check(record.notes(id).preface, PgnWriter::replaces_in_comment);
  }
}

std::string write_move_list(const Record& record, Notation notation) {
  std::string text = record.fen() + " moves";
  for (const std::string& move : write_line(record.start().position, record.main_line(), notation)) text += ' ' + move;
  return text;
}

}  // namespace yueqi::vault
