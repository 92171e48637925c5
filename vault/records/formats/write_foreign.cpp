#include "vault/records/write_foreign.h"

#include <algorithm>

#include "engine/base/bytes.h"
#include "engine/base/text.h"
#include "vault/notation/written_move.h"
#include "vault/records/encoding.h"
#include "vault/records/formats/dhtmlxq.h"
#include "vault/records/formats/xqf.h"

namespace yueqi::vault {
namespace {

// The inverse of setup_from_piece_list(). Like pieces are listed from their owner's right.
std::array<Square, 32> piece_list(const Position& position) {
  constexpr std::string_view order = "RNBAKABNRCCPPPPPrnbakabnrccppppp";
  std::array<Square, 32> slots{};
  slots.fill(Square::none);
  std::vector<Square> squares;
  for (xiangqi::PieceSet left = position.pieces(); left != 0;)
    squares.push_back(position.square_of(xiangqi::pop_piece(left)));
  std::ranges::sort(squares, {},
                    [&](Square at) { return 10 * file_number(side_of(position.at(at)), at) + rank_of(at); });
  for (const Square square : squares) {
    const char letter = xiangqi::letter_of({side_of(position.at(square)), kind_of(position.at(square))});
    std::size_t slot = order.find(letter);
    while (slots[slot] != Square::none) slot = order.find(letter, slot + 1);
    slots[slot] = square;
  }
  return slots;
}

std::string whole_comment(const Record::Notes& notes) {
  constexpr std::array<std::string_view, 20> marks{"",  "!", "?", "!!", "??", "!?", "?!",  "",    "",   "",
                                                   "=", "",  "",  "∞",  "+=", "=+", "+/-", "-/+", "+-", "-+"};
  std::vector<std::string> parts;
  for (const int nag : notes.nags) {
    const bool has_mark = nag >= 0 && nag < std::ssize(marks) && !marks[nag].empty();
    parts.push_back(has_mark ? std::string(marks[nag]) : formatted("${}", nag));
  }
  if (!notes.preface.empty()) parts.push_back(notes.preface);
  if (!notes.comment.empty()) parts.push_back(notes.comment);
  return join(parts);
}

using Substitutes = std::initializer_list<std::pair<char, std::string_view>>;

// Also guards each ampersand that would be read as the start of an entity.
std::string substituted(std::string_view text, Substitutes substitutes) {
  std::string changed;
  for (const char& letter : text) {
    const auto found = std::ranges::find(substitutes, letter, &std::pair<char, std::string_view>::first);
    const std::string_view ahead = text.substr(&letter - text.data(), 6);
    if (letter == '&' && without_entities(ahead) != ahead) {
      changed += "&amp;";
    } else {
      changed += found == substitutes.end() ? std::string_view(&letter, 1) : found->second;
    }
  }
  return changed;
}

int xqf_code(Square square) { return square == Square::none ? 0xFF : 10 * file_of(square) + rank_of(square); }

// In GBK, and as many whole characters as fit. Other programs read no more than GBK's two bytes a character.
std::string xqf_text(std::string_view value, Losses& losses, const XqfTextField* field = nullptr) {
  const std::string text = substituted(value, {{'\n', "\r\n"}});
  std::string bytes;
  for (Glyphs glyphs(text); !glyphs.done();) {
    const Glyphs start = glyphs;
    glyphs.take();
    const std::string_view glyph = glyphs.since(start);
    std::string character = glyph.size() == 1 ? std::string(glyph) : encode_gbk(glyph);
    if ((glyph[0] & 0x80) != 0 && (character.size() != 2 || character[0] == '?')) {
      losses.add(Losses::Kind::characters, glyph);
      character = "?";
    }
    if (field != nullptr && bytes.size() + character.size() > field->size) {
      losses.add(Losses::Kind::tag_ends, field->tag);
      break;
    }
    bytes += character;
  }
  return bytes;
}

std::string dhtmlxq_square(Square square) {
  return square == Square::none ? "99" : formatted("{}{}", file_of(square), 9 - rank_of(square));
}

std::string dhtmlxq_line(std::string_view name, std::string_view value) {
  return formatted("[DhtmlXQ_{0}]{1}[/DhtmlXQ_{0}]\n", name, value);
}

// The format has no escapes, so what would be markup becomes its full-width twin.
std::string dhtmlxq_text(std::string_view text, std::string_view line_break, Losses& losses) {
  for (const char& sign : text) {
    if (is_one_of(sign, U"[]<>|") || (sign == '\n' && line_break == " "))
      losses.add(Losses::Kind::characters, sign == '\n' ? "\\n" : std::string_view(&sign, 1));
  }
  return substituted(text, {{'[', "［"}, {']', "］"}, {'<', "＜"}, {'>', "＞"}, {'|', "｜"}, {'\n', line_break}});
}

}  // namespace

std::string write_xqf(const Record& record, Losses& losses) {
  losses.add_tags(
      record, [](std::string_view tag) { return std::ranges::count(xqf_text_fields, tag, &XqfTextField::tag) > 0; });
  losses.add_counters(record);
  losses.add_placing(record);
  const Position& start = record.start().position;
  std::string file(xqf_header_size, '\0');
  file.replace(0, 3, "XQ\x0A");
  std::ranges::transform(piece_list(start), file.begin() + 16,
                         [](Square at) { return static_cast<char>(xqf_code(at)); });
  file[50] = static_cast<char>(start.side_to_move() == Side::black);
  file[51] = static_cast<char>(record.result);
  // Some readers look at the pieces only in an endgame, which is type 3.
  file[64] = start.key() == standard_start().position.key() ? 0 : 3;
  for (const XqfTextField& field : xqf_text_fields) {
    const std::string bytes = xqf_text(record.tag(field.tag), losses, &field);
    file.replace(field.offset, bytes.size() + 1, static_cast<char>(bytes.size()) + bytes);
  }

  for (std::vector<Record::NodeId> waiting{Record::root}; !waiting.empty();) {
    const Record::NodeId id = waiting.back();
    const Record::Node& node = record.node(id);
    waiting.pop_back();
    if (node.alternative != Record::root) waiting.push_back(node.alternative);
    if (node.next != Record::root) waiting.push_back(node.next);

    const bool is_root = id == Record::root;
    const int flags = (node.next != Record::root ? 0xF0 : 0) | (node.alternative != Record::root ? 0x0F : 0);
    for (const int byte : {24 + (is_root ? 0 : xqf_code(node.move.from())),
                           32 + (is_root ? 0 : xqf_code(node.move.to())), flags, is_root ? 0xFF : 0}) {
      file += static_cast<char>(byte);
    }
    const std::string comment = xqf_text(whole_comment(record.notes(id)), losses);
    append_number(file, static_cast<std::uint32_t>(comment.size()));
    file += comment;
  }
  return file;
}

std::string write_dhtmlxq(const Record& record, Losses& losses) {
  losses.add_tags(record, [](std::string_view tag) {
    return std::ranges::any_of(dhtmlxq_tags, [&](const auto& field) { return field.second == tag; });
  });
  losses.add_placing(record);
  std::string text = "[DhtmlXQ]\n" + dhtmlxq_line("ver", "www_dpxq_com") + dhtmlxq_line("init", "500,350");
  for (const auto& [name, tag] : dhtmlxq_tags) {
    if (!record.tag(tag).empty()) text += dhtmlxq_line(name, dhtmlxq_text(record.tag(tag), " ", losses));
  }
  text += dhtmlxq_line("result", std::array{"未知", "红胜", "黑胜", "和棋"}[static_cast<int>(record.result)]);
  const xiangqi::Fen& start = record.start();
  std::string binit;
  for (const Square square : piece_list(start.position)) binit += dhtmlxq_square(square);
  text += dhtmlxq_line("binit", binit);
  // Only a FEN has the side to move and the counters.
  if (const std::string fen = to_fen(start.position, start.no_capture_plies, start.move_number);
      fen != xiangqi::start_fen) {
    text += dhtmlxq_line("fen", fen);
  }

  struct Line {
    std::size_t parent;
    Record::NodeId first;
  };
  std::vector<Line> lines{{0, record.node(Record::root).next}};  // a variation's number is its place here
  std::string comments;
  const auto add_comment = [&](std::size_t number, Record::NodeId id) {
    const std::string comment = whole_comment(record.notes(id));
    if (comment.empty()) return;
    const std::string variation = number == 0 ? "" : formatted("{}_", number);
    comments +=
        dhtmlxq_line(formatted("comment{}{}", variation, record.node(id).ply), dhtmlxq_text(comment, "||", losses));
  };
  add_comment(0, Record::root);
  for (std::size_t number = 0; number < lines.size(); ++number) {
    const Line line = lines[number];
    std::string digits;
    for (Record::NodeId id = line.first; id != Record::root; id = record.node(id).next) {
      digits += dhtmlxq_square(record.node(id).move.from()) + dhtmlxq_square(record.node(id).move.to());
      add_comment(number, id);
      // The alternatives to a variation's first move are listed by the line that it leaves.
      if (id == line.first && number != 0) continue;
      for (auto other = id; (other = record.node(other).alternative) != Record::root;) lines.push_back({number, other});
    }
    const int ply = record.node(line.first).ply;
    text += dhtmlxq_line(number == 0 ? "movelist" : formatted("move_{}_{}_{}", line.parent, ply, number), digits);
    if (number == 0) text += dhtmlxq_line("length", std::to_string(digits.size() / 4));
  }
  return text + comments + "[/DhtmlXQ]\n";
}

}  // namespace yueqi::vault
