// Parts one line into its label, FEN, moves and whatever follows them.
#include <algorithm>

#include "engine/base/text.h"
#include "engine/xiangqi/board/fen.h"
#include "engine/xiangqi/board/move_text.h"
#include "vault/notation/board_link.h"
#include "vault/notation/glyphs.h"
#include "vault/notation/notation.h"
#include "vault/notation/position_line.h"

namespace yueqi::vault {
namespace {

struct LineWord {
  std::string_view raw;
  std::string text;  // folded
  char gap = ' ';    // the separator of columns that stands before it, if one does

  bool opens_column() const { return gap != ' '; }
  bool is(std::string_view keyword) const { return text.size() == keyword.size() && lower_case(text) == keyword; }
  bool has_only(std::string_view signs) const { return text.find_first_not_of(signs) == std::string::npos; }
  bool is_result() const { return text == "*" || text == "1-0" || text == "0-1" || text == "1/2-1/2"; }
  bool is_move_number() const { return text.ends_with('.') && has_only("0123456789."); }
  bool is_move() const { return text.size() >= 3 && !has_only("0123456789") && looks_like_move(unglued(text)[0]); }
  bool is_number() const { return text != "-" && has_only("+-.0123456789") && !is_result() && !is_move_number(); }
  bool is_start() const { return std::ranges::count(text, '/') >= 7 || is("startpos"); }
  bool is_opcode() const {
    constexpr std::array<std::string_view, 14> opcodes{"id", "bm",  "am",  "sm",  "pm",  "pv",   "ce",
                                                       "dm", "acd", "acn", "acs", "eco", "hmvc", "variant"};
    return (text.size() == 2 && text[0] == 'c' && is_digit(text[1])) || std::ranges::count(opcodes, text) > 0;
  }
};

std::vector<LineWord> line_words(std::string_view line) {
  constexpr std::u32string_view separators = U",;|:";
  constexpr std::u32string_view wrappers = U"\"'[]";
  std::vector<LineWord> words;
  char gap = ' ';
  for (Glyphs glyphs(line); !glyphs.done();) {
    const char32_t first = glyphs.rest().front() == '\t' ? '\t' : glyphs.peek();
    const Glyphs start = glyphs;
    glyphs.take();
    if (first == '\t' || is_one_of(first, separators)) gap = static_cast<char>(first);
    if (first <= ' ' || is_one_of(first, separators) || is_one_of(first, wrappers)) continue;
    // A field of a checkers FEN, such as finished=5,1, lists armies with commas.
    const bool has_list = start.rest().starts_with("finished=") || start.rest().starts_with("resigned=");
    const auto ends = has_list ? separators.substr(1) : separators;
    std::string_view raw = glyphs.since(start);
    while (glyphs.peek() > ' ' && !is_one_of(glyphs.peek(), ends)) {
      if (!is_one_of(glyphs.take(), wrappers)) raw = glyphs.since(start);
    }
    words.push_back({raw, folded(raw), words.empty() ? ' ' : gap});
    gap = ' ';
  }
  return words;
}

// Among EPD's operations, in which a quoted semicolon ends nothing.
std::string_view operand_of(std::string_view opcode, std::string_view operations) {
  bool is_quoted = false;
  for (std::size_t start = 0, at = 0; at <= operations.size(); ++at) {
    if (at < operations.size()) is_quoted ^= operations[at] == '"';
    if (at < operations.size() && (is_quoted || operations[at] != ';')) continue;
    const std::string_view operation = trim(operations.substr(start, at - start));
    start = at + 1;
    if (operation.substr(0, operation.find_first_of(" \t")) != opcode) continue;
    const std::string_view text = trim(operation.substr(opcode.size()));
    return text.size() > 1 && text.front() == '"' && text.back() == '"' ? text.substr(1, text.size() - 2) : text;
  }
  return {};
}

class LineParser {
 public:
  explicit LineParser(std::string_view text)
      : text_(text), last_semicolon_(text.rfind(';') + 1), words_(line_words(text)) {}

  WrittenPosition read() {
    read_label();
    read_fen();
    if (!at_other_columns()) read_moves();
    if (!done()) read_rest();
    return std::move(written_);
  }

 private:
  bool done() const { return at_ == words_.size(); }
  const LineWord& word() const { return words_[at_]; }
  std::string_view rest() const { return text_.substr(word().raw.data() - text_.data()); }
  std::string span_of(std::size_t first, std::size_t end) const {
    return {words_[first].raw.begin(), words_[end - 1].raw.end()};
  }
  bool skip(std::string_view keyword) {
    const bool found = !done() && word().is(keyword);
    at_ += found;
    return found;
  }

  // Moves before a FEN are a slip, and no name for it. A label before bare moves must end in a separator.
  void read_label() {
    if (words_.empty() || xiangqi::parse_move(words_[0].text)) return;
    auto start = std::ranges::find_if(words_, &LineWord::is_start);
    if (start != words_.end()) {
      while (start != words_.begin() && (start[-1].is("fen") || start[-1].is("position"))) --start;
    } else {
      const LineWord& first = words_[0];
      // The code of an opening, such as C25, looks like a move.
      const bool is_code = words_.size() > 1 && first.text.size() == 3 && xiangqi::parse_move(words_[1].text);
      if ((first.is_move() && !is_code) || first.is_move_number() || first.is("moves") || first.is("fen")) return;
      start = std::ranges::find_if(words_.begin() + 1, words_.end(), [](const LineWord& later) {
        return later.opens_column() && (later.is_move() || later.is_move_number() || later.is("moves"));
      });
      if (start == words_.end()) return;
    }
    at_ = start - words_.begin();
    if (at_ == 0) return;
    written_.is_row = start->opens_column() && start->gap != ':';
    (at_ == 1 && words_[0].is_result() ? written_.result : written_.id) = span_of(0, at_);
  }

  // A FEN has no fixed number of fields, so it runs up to whatever cannot be one.
  void read_fen() {
    skip("position");
    const bool is_announced = skip("fen");
    if (skip("startpos") || done()) return;
    const bool is_board = word().text.find('/') != std::string::npos && !word().is_result() && !word().is_move();
    if (!is_board && !is_announced) return;
    is_xiangqi_ = std::ranges::count(word().text, '/') <= xiangqi::rank_count;
    std::vector<std::string_view> fields;
    if (is_board) fields.emplace_back(words_[at_++].text);
    for (; !done() && is_field(fields.size()); ++at_) fields.emplace_back(word().text);
    written_.line.fen = plain_fen(join(fields));
  }

  bool is_field(std::size_t count) const {
    const LineWord& next = word();
    if (next.is("moves") || next.is_move_number() || next.is_result() || next.is_move() || at_remarks()) return false;
    if (!next.opens_column()) return !is_xiangqi_ || count < 6 || !next.is_number();
    // Each field may have a column of its own.
    if (!is_xiangqi_) return next.gap == '\t';
    if (count == 1) return plain_fen("9 " + next.text).size() == 3 && !next.is_number();
    return words_[at_ - 1].opens_column() && count < 6 && (count < 4 ? next.text == "-" : next.is_number());
  }

  // At a # or at EPD's operations. Any other word may be a mistyped move, and is left to be refused as one.
  bool at_remarks() const { return word().text.starts_with('#') || at_operations(); }
  bool at_operations() const {
    if (word().is_opcode()) return true;
    const std::size_t end = word().raw.end() - text_.begin();
    const bool has_operands = end < last_semicolon_ || text_.substr(end).starts_with(" \"");
    return is_xiangqi_ && written_.line.moves.empty() && has_operands && word().text.size() > 1 &&
           is_letter(word().text[0]) && (word().gap == ' ' || word().gap == ';') && !word().is_move() &&
           !word().is("moves") && !word().is("red") && !word().is("black") && !words_[at_ - 1].is("moves");
  }

  // A column after the FEN is played if it has several moves. One alone is more likely the best move, unless only a tab
  // parts it from the FEN and nothing follows it.
  bool at_other_columns() const {
    if (done() || written_.line.fen.empty()) return false;
    if (!word().opens_column()) return is_xiangqi_ && word().is_number() && !word().is_move();
    if (word().is("moves") || word().is_move_number() || word().is_result()) return false;
    if (!word().is_move()) return is_xiangqi_ || word().gap != '\t';
    if (unglued(word().text).size() > 1) return false;
    if (at_ + 1 == words_.size()) return word().gap != '\t';
    return words_[at_ + 1].opens_column() && !words_[at_ + 1].is_move();
  }

  void read_moves() {
    skip("moves");
    std::vector<std::string>& moves = written_.line.moves;
    for (char parting = 0; !done() && !at_remarks(); ++at_) {
      // A word that is parted from the moves as they are from each other may be a mistyped one.
      const bool follows_moves = !moves.empty() && looks_like_move(moves.back()) && word().opens_column();
      const bool is_apart = word().gap == '\t' || word().is_number() || (parting != 0 && parting != word().gap);
      if (follows_moves && is_apart && !word().is_move() && !word().is_result() && !word().is_move_number()) return;
      written_.is_row |= word().opens_column();
      if (word().is_result()) {
        written_.result = word().text;
      } else if (word().is_move_number()) {
        written_.has_numbers = true;
      } else {
        if (!moves.empty()) parting = word().gap;
        // A checkers move may list its landings.
        for (std::string& move : is_xiangqi_ ? unglued(word().text) : std::vector{word().text})
          moves.push_back(std::move(move));
      }
    }
  }

  void read_rest() {
    written_.is_row = true;
    if (word().text == "#") ++at_;
    if (done()) return;
    const std::string_view text = trim(rest().substr(word().text.starts_with('#') && word().raw[0] == '#'));
    const bool is_remark = at_ == 0 || word().text.starts_with('#') || words_[at_ - 1].text == "#";
    if (is_remark ? word().is_opcode() : at_operations()) {
      written_.remarks = text;
      if (const auto id = operand_of("id", text); !id.empty()) written_.id = id;
      if (is_xiangqi_) written_.fault = variant_objection(operand_of("variant", text));
      return;
    }
    std::size_t end = at_ + 1;
    while (end < words_.size() && (is_remark || !words_[end].opens_column())) ++end;
    const bool is_name = written_.id.empty() && (is_remark || !(word().is_number() || word().is_move()));
    if (is_name) written_.id = is_remark ? std::string(text) : span_of(at_, end);
    if (!is_name || end < words_.size()) written_.remarks = is_remark ? std::string(text) : span_of(at_, words_.size());
  }

  std::string_view text_;
  std::size_t last_semicolon_;  // the offset after it, or 0
  std::vector<LineWord> words_;
  std::size_t at_ = 0;
  bool is_xiangqi_ = false;  // as far as the line shows
  WrittenPosition written_;
};

}  // namespace

WrittenPosition read_written_position(std::string_view text) {
  const std::optional<BoardLink> link = find_link(text);
  if (!link) return LineParser(text).read();
  const std::string_view before = text.substr(0, link->address.data() - text.data());
  std::string_view after = text.substr(before.size() + link->address.size());
  if (after.starts_with('>') || after.starts_with(')')) after.remove_prefix(1);
  // Beside a position, an address is only its source.
  for (const std::string_view part : {before, link->position.empty() ? after : std::string_view()}) {
    if (std::ranges::count(part, '/') >= 7) return LineParser(text).read();
  }
  if (link->position.empty()) {
    WrittenPosition written = LineParser(before).read();
    if (written.line.moves.empty() || !looks_like_move(written.line.moves[0]))
      written.fault = sentence("the link {} holds no position", quote(link->address));
    return written;
  }
  const bool is_bare = link->position.starts_with("startpos");
  const std::string position = is_bare ? std::string(xiangqi::start_fen) + link->position.substr(8) : link->position;
  const std::string_view label = before.substr(0, before.find_last_not_of("<(") + 1);
  WrittenPosition written = LineParser(formatted("{} {}{}", label, position, after)).read();
  written.is_link = true;
  if (!link->objection.empty()) written.fault = link->objection;
  count_ranks_from_zero(written.line.moves, link->site_counts_from_one);
  return written;
}

}  // namespace yueqi::vault
