#include "tools/review/line_facts.h"

#include <algorithm>

#include "engine/xiangqi/board/move_generation.h"
#include "engine/xiangqi/search/see.h"
#include "tools/review/review.h"

namespace yueqi::review {
namespace {

using xiangqi::Kind;
using xiangqi::Piece;
using xiangqi::PieceSet;
using xiangqi::Side;

constexpr std::array<int, xiangqi::kind_count> worth_in_pawns{0, 2, 2, 4, 9, 4, 1};

bool crosses_river(const Step& step) {
  const Side side = side_of(step.piece());
  return on_own_half(side, step.move.from()) && !on_own_half(side, step.move.to());
}

// The rooks, knights and cannons that the side to move can take with profit.
PieceSet winnable_pieces(const xiangqi::Position& position) {
  constexpr int clear_gain = 200;
  PieceSet pieces = 0;
  for (const xiangqi::Move move : legal_moves(position)) {
    const Piece target = position.at(move.to());
    if (is_in(target, xiangqi::major_pieces) && see_at_least(position, move, clear_gain)) pieces |= set_of(target);
  }
  return pieces;
}

}  // namespace

xiangqi::Position Step::after() const {
  xiangqi::Position position = before;
  position.make(move);
  return position;
}

bool gives_check(const Step& step) { return in_check(step.after()); }
bool takes_major_piece(const Step& step) { return is_in(step.captured, xiangqi::major_pieces); }
bool crosses_with_pawn(const Step& step) { return kind_of(step.piece()) == Kind::pawn && crosses_river(step); }
bool crosses_with_major_piece(const Step& step) {
  return is_in(step.piece(), xiangqi::major_pieces) && crosses_river(step);
}

bool develops(const Step& step) {
  const Kind kind = kind_of(step.piece());
  const int first_file = kind == Kind::rook ? 0 : 1;
  const int file = file_of(step.move.from());
  return (kind == Kind::rook || kind == Kind::knight) && rank_for(side_of(step.piece()), step.move.from()) == 0 &&
         (file == first_file || file == xiangqi::file_count - 1 - first_file);
}

bool faces_king_with_cannon(const Step& step) {
  const xiangqi::Square king = step.before.king(~side_of(step.piece()));
  return kind_of(step.piece()) == Kind::cannon && file_of(king) == file_of(step.move.to()) &&
         std::abs(rank_of(king) - rank_of(step.move.to())) > 2 &&
         std::ranges::count(step.after().rays(step.move.to()).first, king) > 0;
}

Threats threats_of(const Step& step) {
  xiangqi::Position position = step.after();
  Threats threats{in_check(position)};
  position.pass();
  // What a capture attacks may never be taken, if the capturing piece is taken back.
  if (takes_major_piece(step)) return threats;
  for (PieceSet left = winnable_pieces(position) & ~winnable_pieces(step.before); left != 0;) {
    threats.targets.push_back(kind_of(xiangqi::pop_piece(left)));
  }
  threats.mates = !threats.checks && std::ranges::any_of(legal_moves(position), [&](xiangqi::Move move) {
    return !has_legal_move(Step{position, move, Piece::none}.after());
  });
  return threats;
}

PlayedLine::PlayedLine(const std::string& fen, std::span<const std::string> moves) {
  xiangqi::Position position = xiangqi::parse_fen(fen).position;
  auto now = taken;
  for (const xiangqi::Move move : parsed_line(moves)) {
    steps.push_back({position, move, position.at(move.to())});
    if (const Piece captured = position.make(move); captured != Piece::none) {
      now[index(kind_of(captured))] += side_of(captured) == mover() ? -1 : 1;
    } else {
      taken = now;
    }
  }
  int& knights = taken[index(Kind::knight)];
  for (int& cannons = taken[index(Kind::cannon)]; knights * cannons < 0;) {
    const int swap = knights > 0 ? 1 : -1;
    knights -= swap;
    cannons += swap;
  }
}

int PlayedLine::gain() const {
  int worth = 0;
  for (int kind = 0; kind < xiangqi::kind_count; ++kind) worth += worth_in_pawns[kind] * taken[kind];
  return worth;
}

const Step& PlayedLine::best_capture(Side side) const {
  return *std::ranges::max_element(steps, {}, [&](const Step& step) {
    const int kind = index(kind_of(step.captured));
    const bool counts = belongs_to(step.captured, ~side) && (side == mover() ? taken[kind] : -taken[kind]) > 0;
    return counts ? worth_in_pawns[kind] : 0;
  });
}

const Step* PlayedLine::find(Side side, bool (*has)(const Step&)) const {
  const auto found =
      std::ranges::find_if(steps, [&](const Step& step) { return step.before.side_to_move() == side && has(step); });
  return found == steps.end() ? nullptr : &*found;
}

bool PlayedLine::contains(xiangqi::Move move) const { return std::ranges::count(steps, move, &Step::move) > 0; }

bool PlayedLine::survives(const Step& step) const {
  return &step != &steps.back() && is_in(step.piece(), steps.back().after().pieces());
}

}  // namespace yueqi::review
