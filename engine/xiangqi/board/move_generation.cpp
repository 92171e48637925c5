#include "engine/xiangqi/board/move_generation.h"

namespace yueqi::xiangqi {
namespace {

int count_legal_moves(const Position& position) {
  const Side us = position.side_to_move();
  const PieceSet doubted = KingGuard(position, in_check(position)).doubted();
  int count = 0;
  visit_moves<Moves::all>(position, ~doubted, [&](Move /*move*/, bool possible) { count += possible; });
  visit_moves<Moves::all>(position, doubted,
                          [&](Move move, bool possible) { count += possible && !in_check_after(position, us, move); });
  return count;
}

std::uint64_t count_lines(Position& position, int depth, const std::atomic<bool>& stopped) {
  if (depth == 1) return count_legal_moves(position);
  if (stopped) return 0;
  std::uint64_t lines = 0;
  for (const Move move : legal_moves(position)) {
    const Piece captured = position.make(move);
    lines += count_lines(position, depth - 1, stopped);
    position.unmake(move, captured);
  }
  return lines;
}

}  // namespace

MoveList legal_moves(const Position& position) {
  const KingGuard guard(position, in_check(position));
  MoveList moves;
  visit_moves<Moves::all>(position, position.pieces(), [&](Move move, bool possible) {
    if (possible && guard.allows(position, move)) moves.push_back(move);
  });
  return moves;
}

bool has_legal_move(const Position& position) { return count_legal_moves(position) > 0; }

std::uint64_t perft(Position position, int depth, const std::atomic<bool>& stopped) {
  return depth <= 0 ? 1 : count_lines(position, depth, stopped);
}

}  // namespace yueqi::xiangqi
