#include "vault/book/foreign_rows.h"

#include <algorithm>
#include <limits>
#include <numeric>

#include "engine/base/bytes.h"
#include "engine/base/text.h"
#include "engine/xiangqi/board/fen.h"
#include "engine/xiangqi/board/move_text.h"

namespace yueqi::vault {
namespace {

constexpr std::size_t eleeye_row_bytes = 8;

// Five draws each from Microsoft's rand(), seeded with 0. The last key is for Red to move.
KeyScheme make_obk_keys() {
  std::uint32_t state = 0;
  const auto next = [&] {
    std::uint64_t key = 0;
    for (int shift = 0; shift <= 60; shift += 15) {
      state = 214013 * state + 2531011;
      key ^= std::uint64_t{state >> 16 & 0x7FFF} << shift;
    }
    return key;
  };
  KeyScheme scheme;
  std::ranges::generate(scheme.pieces, next);
  scheme.sides[index(Side::red)] = next();
  return scheme;
}

// The last four of every twelve bytes that RC4 gives with a key of zeros. The first key is for Black to move.
KeyScheme make_eleeye_keys() {
  std::array<std::uint8_t, 256> state{};
  std::iota(state.begin(), state.end(), 0);
  std::uint8_t j = 0;
  for (std::uint8_t& cell : state) std::swap(cell, state[j += cell]);
  std::uint8_t i = j = 0;
  const auto next = [&] {
    std::uint32_t key = 0;
    for (int byte = 0; byte < 12; ++byte) {
      j += state[++i];
      std::swap(state[i], state[j]);
      key = key >> 8 | std::uint32_t{state[(state[i] + state[j]) & 255]} << 24;
    }
    return key;
  };
  KeyScheme scheme;
  scheme.sides[index(Side::black)] = next();
  std::ranges::generate(scheme.pieces, next);
  return scheme;
}

// Visits rows up to the first that is out of order or has no move on the board, and returns how many there were.
std::size_t read_eleeye_rows(std::string_view bytes, const std::function<void(const BookRow&)>& visit) {
  std::size_t count = 0;
  std::uint64_t last_key = 0;
  for (ByteReader reader(bytes); reader.remaining() >= eleeye_row_bytes; ++count) {
    const BookRow row{reader.number<std::uint32_t>(),
                      {Square{reader.number<std::uint8_t>()}, Square{reader.number<std::uint8_t>()}},
                      {.weight = reader.number<std::uint16_t>()}};
    if (!on_board(row.move.from()) || !on_board(row.move.to()) || row.key < last_key) break;
    last_key = row.key;
    visit(row);
  }
  return count;
}

bool is_comment_line(std::string_view line) {
  return line.empty() || line[0] == '#' || line[0] == ';' || line.starts_with("//");
}

// Takes the next line, whatever ends it.
std::string_view take_line(std::string_view& text) {
  const std::string_view line(text.begin(), std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }));
  text.remove_prefix(std::min(text.size(), line.size() + (text.substr(line.size()).starts_with("\r\n") ? 2 : 1)));
  return trim(without_bom(line));
}

bool is_text_row(std::string_view line) {
  const auto words = split_words(line.substr(0, 200));
  return words.size() >= 3 && xiangqi::parse_move(words[0]) && parse_integer(words[1]) &&
         std::ranges::count(words[2], '/') >= 7;
}

void read_text_row(std::string_view line, BookScan& scan, const RowVisitor& visit) {
  const auto words = split_words(line.substr(0, 200));
  const auto move = xiangqi::parse_move(words[0]);
  const auto weight = words.size() >= 3 ? parse_integer(words[1]) : std::nullopt;
  if (!move || !weight) fail("{} is not MOVE WEIGHT FEN", quote(line));
  xiangqi::Setup setup = xiangqi::parse_board(words[2]);
  const std::string side = lower_case(words.size() > 3 ? words[3] : "");
  if (side != "w" && side != "r" && side != "b") fail("the FEN does not say who is to move");
  setup.side_to_move = side == "b" ? Side::black : Side::red;
  if (*weight < 0) {
    ++scan.disabled;
    return;
  }
  const auto most = std::int64_t{std::numeric_limits<std::uint32_t>::max()};
  visit({obk_keys().key(setup), *move, {.weight = static_cast<std::uint32_t>(std::min(*weight, most))}}, &setup);
}

}  // namespace

std::uint64_t KeyScheme::key(const xiangqi::Setup& setup) const {
  std::uint64_t sum = sides[index(setup.side_to_move)];
  for (int point = 0; point < xiangqi::point_count; ++point) {
    if (const auto& piece = setup.points[point]) {
      sum ^= of(index(piece->side) * xiangqi::kind_count + index(piece->kind), xiangqi::square_at(point));
    }
  }
  return sum;
}

std::uint64_t KeyScheme::key(const Position& position, bool mirror) const {
  std::uint64_t sum = sides[index(position.side_to_move())];
  for (xiangqi::PieceSet left = position.pieces(); left != 0;) {
    const xiangqi::Piece piece = xiangqi::pop_piece(left);
    sum ^= of(type_of(piece), mirror ? mirrored(position.square_of(piece)) : position.square_of(piece));
  }
  return sum;
}

const KeyScheme& obk_keys() {
  static const KeyScheme scheme = make_obk_keys();
  return scheme;
}

const KeyScheme& eleeye_keys() {
  static const KeyScheme scheme = make_eleeye_keys();
  return scheme;
}

Memo Memo::read(std::string_view text) {
  const std::size_t bracket = text.rfind("[eval ");
  if (bracket != std::string_view::npos && text.ends_with(']')) {
    const auto words = split_words(text.substr(bracket + 1, text.size() - bracket - 2));
    const auto eval = words.size() == 4 && words[2] == "nodes" ? parse_integer(words[1]) : std::nullopt;
    const auto nodes = eval ? parse_integer(words[3]) : std::nullopt;
    if (nodes && *nodes >= 0 && *eval >= -Finding::mate && *eval <= Finding::mate)
      return {std::string(trim(text.substr(0, bracket))), Finding::of_search(static_cast<int>(*eval), *nodes)};
  }
  return {std::string(trim(text))};
}

std::string Memo::text() const {
  return finding.has_eval() ? formatted("{}{}[{}]", note, note.empty() ? "" : " ", trim(eval_text(finding))) : note;
}

void BookScan::count_row() {
  if (++rows > max_rows) fail("the book has more than the limit of {} rows", max_rows);
}

void BookScan::count_fault(const Sentence& fault) {
  if (faulty++ == 0) first_fault = fault;
  // Refusing a row costs more than reading one.
  if (faulty > max_faults) fail("more than the limit of {} rows are faulty; the first is {}", max_faults, first_fault);
}

bool is_eleeye_book(std::string_view head) {
  constexpr std::size_t enough_rows = 16;
  head = head.substr(0, enough_rows * eleeye_row_bytes);
  const std::size_t rows = read_eleeye_rows(head, [](const BookRow&) {});
  // Lines of eight bytes can pass for rows, but text has no bytes as low as the high ones of most weights.
  return rows > 0 && rows == head.size() / eleeye_row_bytes &&
         std::ranges::any_of(head.substr(0, rows * eleeye_row_bytes), [](unsigned char byte) { return byte < '\t'; });
}

BookScan scan_eleeye_book(std::string_view bytes, const RowVisitor& visit) {
  if (bytes.size() % eleeye_row_bytes != 0) fail("truncated: the ElephantEye book ends inside a row");
  BookScan scan{BookFormat::eleeye};
  read_eleeye_rows(bytes, [&](const BookRow& row) {
    scan.count_row();
    visit(row, nullptr);
  });
  if (scan.rows * eleeye_row_bytes != bytes.size()) {
    fail("the ElephantEye book is damaged at byte {}", scan.rows * eleeye_row_bytes);
  }
  return scan;
}

bool has_leading_line(std::string_view text, const std::function<bool(std::string_view)>& test) {
  for (int left = 100; left > 0 && !text.empty();) {
    const std::string_view line = take_line(text);
    if (is_comment_line(line)) continue;
    if (test(line.substr(0, 1024))) return true;
    --left;
  }
  return false;
}

bool is_text_book(std::string_view head) { return has_leading_line(head, is_text_row); }

BookScan scan_text_book(std::string_view text, const RowVisitor& visit) {
  BookScan scan{BookFormat::text};
  for (std::uint64_t number = 1; !text.empty(); ++number) {
    const std::string_view line = take_line(text);
    const bool is_title = scan.rows == 0 && std::ranges::count(line, '/') < 7;
    if (is_comment_line(line) || is_title || line == "\x1A") continue;
    scan.count_row();
    try {
      read_text_row(line, scan, visit);
    } catch (const Error& error) {
      scan.count_fault(sentence("line {}: {}", number, sentence_of(error)));
    }
  }
  return scan;
}

}  // namespace yueqi::vault
