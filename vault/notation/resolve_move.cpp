#include <algorithm>
#include <cstdlib>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/xiangqi/board/move_generation.h"
#include "engine/xiangqi/board/move_text.h"
#include "vault/notation/written_move.h"

namespace yueqi::vault {
namespace {

using xiangqi::MoveList;
using xiangqi::PieceSet;

// Square::none off the board.
Square square_or_none(int file, int rank) {
  const bool inside = file >= 0 && file < xiangqi::file_count && rank >= 0 && rank < xiangqi::rank_count;
  return inside ? xiangqi::make_square(file, rank) : Square::none;
}

bool stands_at_place(const Position& position, const RelativeMove& move, Square square) {
  if (move.place == RelativeMove::any) return true;
  std::vector<Square> stack = stacked_pieces(position, move.kind);
  // A bare ordinal counts through all the stacks; anything else is a place within one file.
  if (move.place < 0 || move.file != 0) {
    std::erase_if(stack, [&](Square other) { return file_of(other) != file_of(square); });
  }
  const auto before = std::ranges::find(stack, square) - stack.begin();
  const auto behind = std::ssize(stack) - 1 - before;
  if (behind < 0) return false;
  switch (move.place) {
    case RelativeMove::front: return before == 0;
    case RelativeMove::middle: return before == behind;
    case RelativeMove::rear: return behind == 0;
    default: return before + 1 == move.place;
  }
}

Square target_of(Side side, const RelativeMove& move, Square from) {
  const int named_file = side == Side::red ? xiangqi::file_count - move.number : move.number - 1;
  const int way = side == Side::red ? move.direction : -move.direction;
  if (move.direction == 0) return square_or_none(named_file, rank_of(from));
  if (!moves_diagonally(move.kind)) return square_or_none(file_of(from), rank_of(from) + way * move.number);
  const int files = std::abs(named_file - file_of(from));
  const int ranks = move.kind == Kind::knight ? (files == 1 ? 2 : 1) : move.kind == Kind::bishop ? 2 : 1;
  return square_or_none(named_file, rank_of(from) + way * ranks);
}

MoveList candidates(const Position& position, const RelativeMove& move, int /*first_rank*/) {
  const Side us = position.side_to_move();
  MoveList moves;
  for (PieceSet left = position.pieces(us, move.kind); left != 0;) {
    const Square from = position.square_of(xiangqi::pop_piece(left));
    if ((move.file == 0 || move.file == file_number(us, from)) && stands_at_place(position, move, from)) {
      moves.push_back({from, target_of(us, move, from)});
    }
  }
  return moves;
}

// What the older WXF standards mean by a text that today's also has, or finds ambiguous.
MoveList older_candidates(const Position& position, RelativeMove move) {
  using Style = RelativeMove::Style;
  if (move.kind != Kind::pawn || (move.style != Style::wxf && move.style != Style::wxf_inner_pawn)) return {};
  const std::vector<Square> stack = stacked_pieces(position, Kind::pawn);
  if (move.style == Style::wxf_inner_pawn) {
    if (stack.size() < 4 || file_of(stack.front()) != file_of(stack.back())) return {};
    move.place = move.place == RelativeMove::front ? 2 : static_cast<int>(stack.size()) - 1;
  } else if (move.file != 0 && (move.place == RelativeMove::any || move.place == move.file)) {
    move.place = RelativeMove::middle;
  } else {
    return {};
  }
  return candidates(position, move, 0);
}

MoveList candidates(const Position& position, const BoardMove& move, int first_rank) {
  const Square to = square_or_none(move.to_file, move.to_rank - first_rank);
  MoveList moves;
  if (!move.kind) {
    moves.push_back({square_or_none(move.from_file.value_or(-1), move.from_rank.value_or(-1) - first_rank), to});
    return moves;
  }
  for (PieceSet left = position.pieces(position.side_to_move(), *move.kind); left != 0;) {
    const Square from = position.square_of(xiangqi::pop_piece(left));
    if (move.from_file && move.from_file != file_of(from)) continue;
    if (move.from_rank && move.from_rank != rank_of(from) + first_rank) continue;
    // As in chess, a pawn that is not named is the one that goes straight ahead.
    const bool is_unnamed_pawn = move.kind == Kind::pawn && !move.from_file && !move.from_rank;
    if (is_unnamed_pawn && file_of(from) == move.to_file && is_legal(position, {from, to})) {
      MoveList only;
      only.push_back({from, to});
      return only;
    }
    moves.push_back({from, to});
  }
  return moves;
}

Sentence missing_piece(const RelativeMove& move, Side side) {
  const Sentence piece = piece_name(side, move.kind);
  const Sentence on_file = move.file == 0 ? piece : sentence("{} on file {}", piece, move.file);
  if (move.place == RelativeMove::any) return sentence("{} has no {}", side_name(side), on_file);
  constexpr std::array places{marked("rear"),  marked("middle"), marked("front"), "", marked("first"), marked("second"),
                              marked("third"), marked("fourth"), marked("fifth")};
  return sentence("{} has no {} {}: too few share a file", side_name(side),
                  looked_up(places[move.place - RelativeMove::rear]), on_file);
}

Sentence missing_piece(const BoardMove& move, Side side) {
  const Sentence piece = piece_name(side, move.kind.value_or(Kind::pawn));
  return move.from_file || move.from_rank ? sentence("{} has no {} there", side_name(side), piece)
                                          : sentence("{} has no {}", side_name(side), piece);
}

// The candidate that comes closest to being legal tells the reader most.
Move likeliest(const Position& position, const MoveList& moves) {
  return *std::ranges::max_element(moves, {}, [&](Move move) {
    if (!on_board(move.from()) || !on_board(move.to())) return -100;
    const int distance =
        std::abs(file_of(move.to()) - file_of(move.from())) + std::abs(rank_of(move.to()) - rank_of(move.from()));
    return is_pseudo_legal(position, move) ? 1 : -distance;
  });
}

WrittenMove in_dialect(const WrittenMove& move, const Dialect& dialect) {
  const auto vietnamese = dialect.is_vietnamese ? as_vietnamese(move.text) : std::nullopt;
  return vietnamese ? WrittenMove{move.text, *vietnamese} : move;
}

MoveList all_candidates(const Position& position, const WrittenMove& move, const Dialect& dialect) {
  return std::visit([&](const auto& parts) { return candidates(position, parts, dialect.first_rank); }, move.parts);
}

// Whether a pawn or a bishop could make this move in no position at all.
bool is_absurd(const WrittenMove& written) {
  const auto* move = std::get_if<RelativeMove>(&written.parts);
  if (move == nullptr) return false;
  const int files = move->file == 0 ? -1 : std::abs(move->number - move->file);
  if (move->kind == Kind::bishop) return move->direction == 0 || (files >= 0 && files != 2);
  return move->kind == Kind::pawn && (move->direction < 0 || (move->direction == 0 && files >= 0 && files != 1));
}

std::optional<WrittenMove> scan_whole(std::string_view text) {
  Glyphs glyphs(text);
  glyphs.skip_spaces();
  const auto move = scan_move(glyphs);
  while (is_one_of(glyphs.peek(), U" \n+#!?")) glyphs.take();
  return glyphs.done() ? move : std::nullopt;
}

}  // namespace

std::vector<Square> stacked_pieces(const Position& position, Kind kind) {
  const Side us = position.side_to_move();
  std::vector<Square> squares;
  std::array<int, xiangqi::file_count> on_file{};
  for (PieceSet left = position.pieces(us, kind); left != 0;) {
    squares.push_back(position.square_of(xiangqi::pop_piece(left)));
    ++on_file[file_of(squares.back())];
  }
  std::erase_if(squares, [&](Square square) { return on_file[file_of(square)] < 2; });
  std::ranges::sort(squares, {}, [&](Square square) { return 10 * file_number(us, square) - rank_for(us, square); });
  return squares;
}

Meanings meanings_of(const Position& position, const WrittenMove& move, const Dialect& dialect) {
  const WrittenMove meant = in_dialect(move, dialect);
  Meanings found;
  const auto add = [&](const MoveList& moves) {
    for (const Move candidate : moves) {
      if (std::ranges::find(found.moves, candidate) != found.moves.end() || !is_legal(position, candidate)) continue;
      found.moves[found.count++] = candidate;
    }
  };
  const auto* relative = std::get_if<RelativeMove>(&meant.parts);
  const MoveList older = relative != nullptr ? older_candidates(position, *relative) : MoveList{};
  const MoveList usual = all_candidates(position, meant, dialect);
  const bool is_ordinal = relative != nullptr && relative->place > 0 && !dialect.is_old_wxf;
  add(is_ordinal ? usual : older);
  found.has_favourite = found.count == 1;
  add(is_ordinal ? older : usual);
  return found;
}

Move resolve(const Position& position, const WrittenMove& move, const Dialect& dialect) {
  const Meanings found = meanings_of(position, move, dialect);
  if (found.count == 1 || found.has_favourite) return found.moves[0];
  if (found.count > 1) {
    fail("{} is ambiguous: it could be {} or {}", move.text, to_text(found.moves[0]), to_text(found.moves[1]));
  }
  const WrittenMove meant = in_dialect(move, dialect);
  const MoveList moves = all_candidates(position, meant, dialect);
  if (moves.empty()) {
    fail("{} is illegal: {}", move.text,
         std::visit([&](const auto& parts) { return missing_piece(parts, position.side_to_move()); }, meant.parts));
  }
  fail("{} is illegal: {}", move.text, why_illegal(position, likeliest(position, moves)));
}

Move read_move(const Position& position, std::string_view text) { return read_move(position, text, Notation::iccs); }

Move read_move(const Position& position, std::string_view text, Notation users) {
  // Typed coordinates may mix cases, which makes a few of them read as algebraic too.
  const auto coordinates = xiangqi::parse_move(trim(text));
  const auto move = scan_whole(text);
  if (!move && !coordinates) fail("{} is not a move like h2e2, C2=5 or 炮二平五", quote(trim(text)));
  try {
    if (move) {
      const Dialect vietnamese{.is_vietnamese = true};
      const bool is_vietnamese =
          users == Notation::vietnamese || (is_absurd(*move) && meanings_of(position, *move, vietnamese).count > 0);
      return resolve(position, *move, is_vietnamese ? vietnamese : Dialect{});
    }
  } catch (const Error&) {
    if (!coordinates || !is_legal(position, *coordinates)) throw;
  }
  return parse_legal_move(position, trim(text));
}

bool looks_like_move(std::string_view text) { return scan_whole(text) || xiangqi::parse_move(trim(text)); }

}  // namespace yueqi::vault
