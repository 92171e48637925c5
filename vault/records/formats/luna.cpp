// Luna's records: a line with the side to move and the board, then a line per ply, with or without the board.
#include "vault/records/formats/luna.h"

#include <algorithm>
#include <charconv>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "vault/notation/glyphs.h"
#include "vault/records/formats.h"
#include "vault/records/write.h"

namespace yueqi::vault {
namespace {

// The side's digit makes the first rank too long for a FEN.
bool is_header(std::string_view line) {
  if (line.empty() || (line[0] != '0' && line[0] != '1') || line.find_first_of(" @") != std::string_view::npos) {
    return false;
  }
  int files = 0;
  for (const char letter : line.substr(1, line.find('/') - 1)) files += is_digit(letter) ? letter - '0' : 1;
  return files == xiangqi::file_count && std::ranges::count(line, '/') >= 3;
}

Move read_step(const Position& position, std::string_view line) {
  const auto words = split_words(line);
  if (words.size() > 2) fail("{} is not a move, or a board and a move", quote(line));
  const Move move = parse_luna_move(words.back());
  if (words.size() == 2 && xiangqi::parse_board(words[0]).points != setup_of(position).points) {
    fail("the board on this line is not the one that the earlier moves lead to");
  }
  check_legal(position, move);
  return move;
}

Record read_game(std::span<const std::string_view> lines) {
  xiangqi::Setup setup = xiangqi::parse_board(lines[0].substr(1));
  setup.side_to_move = lines[0][0] == '1' ? Side::black : Side::red;
  Record record(checked_start(setup));
  Position position = record.start().position;
  Record::NodeId node = Record::root;
  for (const std::string_view line : lines.subspan(1)) {
    try {
      node = record.add(node, read_step(position, line));
    } catch (const Error& error) {
      fail("ply {}: {}", record.size(), error);
    }
    position.make(record.node(node).move);
  }
  return record;
}

std::string luna_board(const Position& position) { return board_text(setup_of(position)) + '/'; }

}  // namespace

Move parse_luna_move(std::string_view text) {
  std::uint16_t code = 0;
  const char* end = text.data() + text.size();
  if (text.size() != 4 || std::from_chars(text.data(), end, code, 16).ptr != end) {
    fail("{} is not a move of four hex digits", quote(text));
  }
  return Move::from_code(code);
}

bool is_luna_record(std::string_view text) {
  if (text.substr(0, 1024).find("\"]") != std::string_view::npos) return false;  // a PGN tag
  // Its first line may follow a long title, but in most text no slash gives reason to look.
  const std::string_view start = text.substr(0, std::size_t{1} << 16);
  const auto slash = std::min(start.rfind('/'), start.rfind("／"));
  if (slash == std::string_view::npos) return false;
  const std::string head = folded(start.substr(0, start.find('\n', slash)));
  return std::ranges::any_of(split(head, '\n'), [](std::string_view line) { return is_header(trim(line)); });
}

void read_luna_record(std::string_view text, GameSink& sink) {
  const std::string plain = folded(text);
  std::vector<std::string_view> lines;
  const auto finish = [&] {
    if (!lines.empty()) sink.add_game([&](Sentences&) { return read_game(lines); });
    lines.clear();
  };
  for_each_line(plain, [&](std::string_view line, int /*number*/) {
    line = trim(line);
    if (is_header(line)) {
      finish();
    } else if (line.empty() || lines.empty() || std::ssize(lines) > Record::max_plies + 1) {
      return;  // one ply past the limit is enough to refuse the game
    }
    lines.push_back(line);
  });
  finish();
}

std::string write_luna(const Record& record, bool with_boards) {
  Position position = record.start().position;
  std::string text = formatted("{}{}", index(position.side_to_move()), luna_board(position));
  for (const Move move : record.main_line()) {
    text += formatted("\n{}{:04X}", with_boards ? luna_board(position) + ' ' : "", move.code());
    position.make(move);
  }
  return text;
}

}  // namespace yueqi::vault
