#include "engine/xiangqi/board/move_text.h"

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/xiangqi/board/attacks.h"

namespace yueqi::xiangqi {
namespace {

std::string square_text(Square square, int first_rank) {
  return static_cast<char>('a' + file_of(square)) + std::to_string(rank_of(square) + first_rank);
}

// Removes a square from the front of `text`.
std::optional<Square> take_square(std::string_view& text, int first_rank) {
  if (text.size() < 2 || text[1] < '0' || text[1] > '9') return std::nullopt;
  const bool tenth = first_rank == 1 && text.substr(1).starts_with("10");
  const int file = (text[0] | 0x20) - 'a';
  const int rank = (tenth ? 10 : text[1] - '0') - first_rank;
  text.remove_prefix(tenth ? 3 : 2);
  if (file < 0 || file >= file_count || rank < 0) return std::nullopt;
  return make_square(file, rank);
}

Sentence why_unreachable(const Position& position, Move move) {
  const Kind kind = kind_of(position.at(move.from()));
  if (kind == Kind::rook || kind == Kind::cannon) {
    if (file_of(move.from()) != file_of(move.to()) && rank_of(move.from()) != rank_of(move.to())) {
      return sentence("a {} moves along a rank or file", piece_name(position.side_to_move(), kind));
    }
    if (kind == Kind::cannon && !position.is_empty(move.to()))
      return sentence("a cannon captures over exactly one piece");
    return sentence("a piece stands in the {}'s way", piece_name(position.side_to_move(), kind));
  }
  for (const Steps::Step& step : steps_of(kind, position.side_to_move(), move.from())) {
    if (step.to != move.to()) continue;
    return kind == Kind::knight ? sentence("the knight's leg is blocked on {}", to_text(step.leg))
                                : sentence("the bishop's eye is blocked on {}", to_text(step.leg));
  }
  switch (kind) {
    case Kind::king: return sentence("a king moves one point along a rank or file, inside its palace");
    case Kind::advisor: return sentence("an advisor moves one point diagonally, inside its palace");
    case Kind::bishop: return sentence("a bishop moves two points diagonally, on its own side of the river");
    case Kind::knight: return sentence("a knight moves one point straight and then one diagonally");
    default: return sentence("a pawn moves one point forward, or sideways once it has crossed the river");
  }
}

}  // namespace

std::string to_text(Square square) { return square_text(square, 0); }

std::string to_text(Move move, int first_rank) {
  return square_text(move.from(), first_rank) + square_text(move.to(), first_rank);
}

std::optional<Square> parse_square(std::string_view text) {
  const auto square = take_square(text, 0);
  return text.empty() ? square : std::nullopt;
}

std::optional<Move> parse_move(std::string_view text, int first_rank) {
  const auto from = take_square(text, first_rank);
  if (text.starts_with('-')) text.remove_prefix(1);
  const auto to = take_square(text, first_rank);
  if (!from || !to || !text.empty()) return std::nullopt;
  return Move(*from, *to);
}

Sentence side_name(Side side) { return side == Side::red ? sentence("Red") : sentence("Black"); }

Sentence piece_name(Side side, Kind kind) {
  constexpr std::array red{marked("red king"), marked("red advisor"), marked("red bishop"), marked("knight"),
                           marked("rook"),     marked("cannon"),      marked("red pawn")};
  constexpr std::array black{marked("black king"), marked("black advisor"), marked("black bishop"), marked("knight"),
                             marked("rook"),       marked("cannon"),        marked("black pawn")};
  return {"{}", (side == Side::red ? red : black)[index(kind)], {name_of(kind)}};
}

Sentence why_illegal(const Position& position, Move move) {
  if (is_legal(position, move)) return {};
  if (!on_board(move.from()) || !on_board(move.to())) return sentence("the move leaves the board");
  const Side us = position.side_to_move();
  const Piece mover = position.at(move.from());
  if (mover == Piece::none) return sentence("there is no piece on {}", to_text(move.from()));
  if (!belongs_to(mover, us)) {
    return sentence("the {} on {} is {}'s, and {} is to move", piece_name(~us, kind_of(mover)), to_text(move.from()),
                    side_name(~us), side_name(us));
  }
  if (belongs_to(position.at(move.to()), us)) {
    return sentence("{}'s own {} stands on {}", side_name(us), piece_name(us, kind_of(position.at(move.to()))),
                    to_text(move.to()));
  }
  if (!is_pseudo_legal(position, move)) return why_unreachable(position, move);

  Position after = position;
  after.make(move);
  PieceSet checkers = checkers_of(after, us);
  const Piece checker = pop_piece(checkers);
  if (kind_of(checker) == Kind::king) return sentence("the kings would face each other");
  return sentence("{} would be in check from the {} on {}", side_name(us), piece_name(~us, kind_of(checker)),
                  to_text(after.square_of(checker)));
}

Move parse_legal_move(const Position& position, std::string_view text) {
  const auto move = parse_move(text);
  if (!move) fail("{} is not a move like h2e2", quote(text));
  if (!is_legal(position, *move)) fail("{} is illegal: {}", to_text(*move), why_illegal(position, *move));
  return *move;
}

}  // namespace yueqi::xiangqi
