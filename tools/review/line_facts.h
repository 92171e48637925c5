// What happens in a line of xiangqi moves, as a player would tell it.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "engine/xiangqi/board/position.h"

namespace yueqi::review {

struct Step {
  xiangqi::Position before;
  xiangqi::Move move;
  xiangqi::Piece captured;

  xiangqi::Piece piece() const { return before.at(move.from()); }
  xiangqi::Position after() const;
};

bool gives_check(const Step& step);
bool takes_major_piece(const Step& step);
bool crosses_with_pawn(const Step& step);
bool crosses_with_major_piece(const Step& step);
// A rook or a knight leaves its first point.
bool develops(const Step& step);
// With nothing between them, so that no piece can step onto that file.
bool faces_king_with_cannon(const Step& step);

// What the mover could do next, were the opponent to pass.
struct Threats {
  bool checks = false;
  bool mates = false;
  std::vector<xiangqi::Kind> targets;  // the rooks, knights and cannons that it could not win before
};
Threats threats_of(const Step& step);

struct PlayedLine {
  PlayedLine(const std::string& fen, std::span<const std::string> moves);

  xiangqi::Side mover() const { return steps.at(0).before.side_to_move(); }
  // The worth of `taken` in pawns, as players count them.
  int gain() const;
  // Of the most valuable kind of piece in which that side comes out ahead. There must be one.
  const Step& best_capture(xiangqi::Side side) const;
  // That side's first move with the feature; null if there is none.
  const Step* find(xiangqi::Side side, bool (*has)(const Step&)) const;
  bool contains(xiangqi::Move move) const;
  // Whether the piece that moves is still there at the end.
  bool survives(const Step& step) const;

  std::vector<Step> steps;
  // By kind, the pieces that the first mover takes, less those that it loses. A line may stop in the middle of an
  // exchange, so the captures at its end do not count. Nor does a knight for a cannon.
  std::array<int, xiangqi::kind_count> taken{};
};

}  // namespace yueqi::review
