#include <algorithm>
#include <cstdlib>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/xiangqi/board/move_text.h"
#include "vault/notation/written_move.h"

namespace yueqi::vault {
namespace {

// The nth of a run of characters that take three bytes each.
std::string_view glyph_at(std::string_view glyphs, int n) { return glyphs.substr(3 * n, 3); }

int place_of(const Position& position, Kind kind, Square square) {
  // Two advisors or bishops on a file never move the same way, so custom keeps their file.
  if (kind == Kind::advisor || kind == Kind::bishop) return RelativeMove::any;
  const std::vector<Square> stack = stacked_pieces(position, kind);
  const auto found = std::ranges::find(stack, square);
  if (found == stack.end()) return RelativeMove::any;
  if (stack.size() > 3) return static_cast<int>(found - stack.begin()) + 1;
  return square == stack.front()  ? RelativeMove::front
         : square == stack.back() ? RelativeMove::rear
                                  : RelativeMove::middle;
}

RelativeMove relative(const Position& position, Move move) {
  const Side us = position.side_to_move();
  const Kind kind = kind_of(position.at(move.from()));
  const int ranks = rank_for(us, move.to()) - rank_for(us, move.from());
  return {kind, file_number(us, move.from()), place_of(position, kind, move.from()), (ranks > 0) - (ranks < 0),
          ranks == 0 || moves_diagonally(kind) ? file_number(us, move.to()) : std::abs(ranks)};
}

// There are no ordinals across files: among four pawns or more, the place is within the file, which is given too.
RelativeMove for_vietnamese(const Position& position, Move move) {
  RelativeMove written = relative(position, move);
  if (written.place < 0) written.file = 0;
  if (written.place <= 0) return written;
  std::vector<Square> stack = stacked_pieces(position, written.kind);
  std::erase_if(stack, [&](Square other) { return file_of(other) != file_of(move.from()); });
  const int before = static_cast<int>(std::ranges::find(stack, move.from()) - stack.begin());
  const int behind = static_cast<int>(stack.size()) - 1 - before;
  written.place = before == 0        ? RelativeMove::front
                  : behind == 0      ? RelativeMove::rear
                  : before == behind ? RelativeMove::middle
                                     : before + 1;
  return written;
}

std::string chinese_text(Side side, const RelativeMove& move, bool traditional) {
  constexpr std::string_view numerals = "一二三四五六七八九";
  const std::string_view numbers = side == Side::red ? numerals : "１２３４５６７８９";
  std::string text;
  if (move.place < 0) text = glyph_at(traditional ? "後中前" : "后中前", move.place - RelativeMove::rear);
  if (move.place > 0) text = glyph_at(numerals, move.place - 1);
  text += piece_glyph(side, move.kind, traditional);
  if (move.place == RelativeMove::any) text += glyph_at(numbers, move.file - 1);
  text += glyph_at(traditional ? "退平進" : "退平进", move.direction + 1);
  return text += glyph_at(numbers, move.number - 1);
}

}  // namespace

Notation parse_notation(std::string_view name) {
  constexpr std::array<std::string_view, 5> names{"iccs", "wxf", "chinese", "traditional", "vietnamese"};
  const auto found = std::ranges::find(names, lower_case(name));
  if (found == names.end()) fail("the notation {} is not one of {}", quote(name), join(names, ", "));
  return static_cast<Notation>(found - names.begin());
}

std::string_view pgn_format_name(Notation notation) {
  return std::array{"ICCS", "WXF", "Chinese", "Chinese", "Vietnamese"}[static_cast<int>(notation)];
}

std::string_view piece_glyph(Side side, Kind kind, bool traditional) {
  return glyph_at(traditional ? "帥仕相馬車炮兵將士象馬車炮卒" : "帅仕相马车炮兵将士象马车炮卒",
                  index(side) * xiangqi::kind_count + index(kind));
}

std::string write_move(const Position& position, Move move, Notation notation) {
  if (notation == Notation::iccs) return to_text(move);
  if (notation == Notation::wxf) return wxf_text(relative(position, move));
  if (notation == Notation::vietnamese) return vietnamese_text(for_vietnamese(position, move));
  return chinese_text(position.side_to_move(), relative(position, move), notation == Notation::traditional);
}

std::vector<std::string> write_line(Position position, std::span<const Move> moves, Notation notation) {
  std::vector<std::string> texts;
  for (const Move move : moves) {
    texts.push_back(write_move(position, move, notation));
    position.make(move);
  }
  return texts;
}

}  // namespace yueqi::vault
