#include "vault/records/start_text.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/xiangqi/board/move_text.h"
#include "vault/notation/position_line.h"
#include "vault/notation/written_move.h"

namespace yueqi::vault {
namespace {

constexpr std::size_t longest_board = 400;
constexpr std::size_t longest_label = 1024;
constexpr std::size_t longest_setup = 4096;

bool is_board(std::string_view word) {
  return std::ranges::count(word, '/') >= 7 && word.find('[') > word.rfind('/') &&
         word.find_first_of(":@.<{(;=") == std::string_view::npos && word.find("//") == std::string_view::npos;
}

bool is_board_glyph(char32_t glyph) {
  return is_digit(glyph) || is_one_of(glyph, U"/kabnrcpehxKABNRCPEHX帅帥仕相傌俥炮兵将將士象马车砲包卒馬車");
}

// A side that is spelt out or in capitals.
std::optional<char> scan_side_word(Glyphs& glyphs) {
  Glyphs ahead = glyphs;
  while (is_letter(ahead.peek())) ahead.take();
  const std::string fen = lower_case(plain_fen(formatted("9 {}", ahead.since(glyphs))));
  if ((fen != "9 w" && fen != "9 r" && fen != "9 b") || !(ahead.at_line_end() || ahead.peek() == ' ')) return {};
  glyphs = ahead;
  return fen.back();
}

// The side, dashes and counters that follow a board. In a web address, other signs stand for the spaces.
std::string scan_fields(Glyphs& glyphs) {
  std::string fields;
  for (Glyphs next = glyphs; fields.size() < longest_board; glyphs = next) {
    if (!next.skip(U"%20") && !next.skip('_') && !next.skip('+')) next.skip_spaces();
    const Glyphs word = next;
    if (const auto side = fields.empty() ? scan_side_word(next) : std::nullopt) {
      (fields += ' ') += *side;
      continue;
    }
    while (is_digit(next.peek()) || is_one_of(next.peek(), U"-wrb红紅黑")) next.take();
    const std::string field = folded(next.since(word));
    const bool is_side = fields.empty() && !field.empty() && (field[0] & 0x80) != 0;
    if (is_side && !next.skip(U"先") && next.skip(U"方")) static_cast<void>(next.skip(U"先") || next.skip(U"走"));
    const bool may_end = next.at_line_end() || is_one_of(next.peek(), U" \"'],。;%_+&<") ||
                         (next.peek() == ')' && (fields.size() > 6 || !is_digit(field.empty() ? '0' : field[0])));
    if (field.empty() || !may_end) break;
    if (field.size() > 1 && field != "--" && !parse_integer(field) && (field[0] & 0x80) == 0) break;
    (fields += ' ') += field;
  }
  return fields;
}

std::string fen_of_setup(std::string_view text) {
  xiangqi::Setup setup;
  int move_number = 1;
  const auto words = split_words(text);
  for (auto word = words.begin(); word != words.end(); ++word) {
    const std::string key = lower_case(*word);
    if (key == "red" || key == "black") {
      setup.side_to_move = key == "red" ? Side::red : Side::black;
    } else if (key == "move" && word + 1 != words.end()) {
      move_number = parse_in_range(*++word, 0, 9999, "MOVE");
    } else {
      const char letter = word->front();
      const auto old = std::string_view("GgMm").find(letter);
      const auto piece = xiangqi::parse_piece_letter(old == std::string_view::npos ? letter : "AaBb"[old]);
      const auto square = xiangqi::parse_square(std::string_view(key).substr(1));
      if (!piece || !square) fail("{} is not a piece and a square like Ke0", quote(*word));
      if (setup[*square]) fail("two pieces stand on {}", to_text(*square));
      setup[*square] = piece;
    }
  }
  return formatted("{} {} - - 0 {}", board_text(setup), setup.side_to_move == Side::red ? 'w' : 'b',
                   std::max(move_number, 1));
}

}  // namespace

bool names_an_end(std::string_view label) {
  const std::string plain = lower_case(folded(label));
  return std::ranges::any_of(split_words("final current endfen endpos 终局 終局 最终 最終 结束 結束 当前 當前"),
                             [&](std::string_view word) { return plain.find(word) != std::string::npos; });
}

std::optional<Header> scan_position(Glyphs& glyphs) {
  Glyphs ahead = glyphs;
  if (ahead.skip(U"position ")) ahead.skip_spaces();
  if (ahead.skip(U"fen ")) ahead.skip_spaces();
  const Glyphs start = ahead;
  Header header{"FEN", std::string(xiangqi::start_fen)};
  if (!ahead.skip(U"startpos")) {
    while (!ahead.at_line_end() && ahead.peek() != ' ' && ahead.since(start).size() < longest_board) ahead.take();
    if (ahead.since(start).size() < 19 || !is_board(folded(ahead.since(start)))) return std::nullopt;
    // A label may be glued on.
    if (const auto found = find_fen(ahead.since(start)); found && (found->label.size() > 2 || found->rest.size() > 2)) {
      return std::nullopt;
    }
    header.value = ahead.since(start);
    header.value += scan_fields(ahead);
  }
  ahead.skip_spaces();
  header.starts_move_list = ahead.skip(U"moves");
  glyphs = ahead;
  return header;
}

std::optional<Header> scan_setup(Glyphs& glyphs) {
  Glyphs ahead = glyphs;
  if (!ahead.skip(U"SETUP")) return std::nullopt;
  ahead.skip_spaces();
  if (!ahead.skip('{')) return std::nullopt;
  const Glyphs start = ahead;
  while (!ahead.done() && !is_one_of(ahead.peek(), U"{}") && ahead.since(start).size() < longest_setup) ahead.take();
  std::string text = folded(ahead.since(start));
  std::ranges::replace_if(
      text, [](char sign) { return sign == ',' || sign == ';'; }, ' ');
  Header header{"FEN"};
  try {
    if (!ahead.skip('}')) {
      ahead = start;
      fail("it is not closed");
    }
    ahead.skip(U"END");
    header.value = fen_of_setup(text);
  } catch (const Error& error) {
    header.fault = sentence("bad start position in SETUP: {}", error);
  }
  glyphs = ahead;
  return header;
}

std::optional<LabelledFen> find_fen(std::string_view line) {
  std::string_view head = line.substr(0, longest_label + longest_board);
  head = head.substr(0, head.find('\n'));
  // The second is the last byte of a full-width slash.
  if (std::ranges::count_if(head, [](char byte) { return byte == '/' || byte == '\x8F'; }) < 7) return std::nullopt;
  const Glyphs start(line);
  for (Glyphs glyphs = start; !glyphs.at_line_end() && glyphs.since(start).size() < longest_label;) {
    const Glyphs first = glyphs;
    if (!is_board_glyph(glyphs.take())) continue;
    while (is_board_glyph(glyphs.peek()) && glyphs.since(first).size() < longest_board) glyphs.take();
    std::string_view board = glyphs.since(first);
    // Luna's Vault.txt lists boards, each before an @.
    if (board.size() < 19 || glyphs.peek() == '@') continue;
    // In a web address it may follow a folder, whose name ends in letters that are also pieces.
    while (board.starts_with('/') || std::ranges::count(board, '/') > 9 + board.ends_with('/')) {
      board.remove_prefix(board.find('/') + 1);
    }
    if (!is_board(folded(board))) continue;
    const std::string_view label = first.since(start);
    if (names_an_end(label)) return std::nullopt;
    // Pieces in hand stay with the board, which is then refused. Any other bracket is markup.
    const Glyphs pocket = glyphs;
    if (Glyphs ahead = glyphs; ahead.skip('[')) {
      while (is_letter(ahead.peek())) ahead.take();
      if (ahead.skip(']')) glyphs = ahead;
    }
    std::string fen = formatted("{}{}", board, glyphs.since(pocket));
    fen += scan_fields(glyphs);
    return LabelledFen{std::move(fen), label, glyphs.rest()};
  }
  return std::nullopt;
}

}  // namespace yueqi::vault
