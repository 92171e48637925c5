#include "engine/xiangqi/board/move_generation.h"

#include <cstring>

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

QuietMoves::QuietMoves(const Position& position) {
  using Codes = std::int16_t __attribute__((vector_size(16)));
  constexpr PieceSet sliders = set_of(Kind::rook) | set_of(Kind::cannon);
  Move* next = moves_.data();
  // A whole line is written and only its free part kept, since the end of a loop over that could not be foreseen.
  for (PieceSet left = position.pieces(position.side_to_move()) & sliders; left != 0;) {
    const Square from = position.square_of(pop_piece(left));
    const Rays rays = position.rays(from);
    const auto staying = static_cast<std::int16_t>(Move(from, from).code());
#pragma GCC unroll 4
    for (int way = 0; way < 4; ++way) {
      const int step = Rays::steps[way];
      const Codes line = staying + Codes{1, 2, 3, 4, 5, 6, 7, 8} * static_cast<std::int16_t>(step);
      std::memcpy(static_cast<void*>(next), &line, sizeof line);
      if (way >= 2) next[8] = Move(from, from + 9 * step);
      next += (rays.first[way] - from) / step - 1;
    }
  }
  visit_moves<Moves::quiets>(position, ~sliders, [&](Move move, bool possible) {
    *next = move;
    next += possible;
  });
  size_ = next - moves_.data();
}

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
