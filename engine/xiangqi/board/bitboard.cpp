#include "engine/xiangqi/board/bitboard.h"

namespace yueqi::xiangqi {
namespace {

constexpr int bit_of(Square square) { return (row_of(square) - 3) % 5 * file_count + file_of(square); }

constexpr void add(BitboardTables::Words& words, Square square) {
  if (on_board(square)) words[index(square) >> 7] |= std::uint64_t{1} << bit_of(square);
}

// Adds the square wherever the neighbour numbered `way` is empty.
constexpr void add_beyond(std::array<BitboardTables::Words, 16>& by_neighbours, int way, Square square) {
  for (int taken = 0; taken < 16; ++taken) {
    if ((taken >> (way % 2 * 2 + way / 2) & 1) == 0) add(by_neighbours[taken], square);
  }
}

constexpr void add_attacks_from(BitboardTables& all, Square from) {
  const int cell = index(from);
  const Side half = on_own_half(Side::red, from) ? Side::red : Side::black;
  for (int way = 0; way < 4; ++way) {
    const int step = Rays::steps[way];
    const int aside = way < 2 ? 16 : 1;
    if (in_palace(half, from + step)) add(all.king[cell], from + step);
    for (const int turn : {-aside, aside}) add_beyond(all.knight[point_of(from)], way, from + (2 * step + turn));

    const int diagonal = BitboardTables::diagonals[way];
    const int vertical = diagonal < 0 ? -16 : 16;
    if (in_palace(half, from + diagonal)) add(all.advisor[cell], from + diagonal);
    if (on_own_half(half, from + 2 * diagonal)) add_beyond(all.bishop[point_of(from)], way, from + 2 * diagonal);
    for (const int on : {vertical, diagonal - vertical})
      add_beyond(all.knight_origins[point_of(from)], way, from + (diagonal + on));
  }
  for (const Side side : both_sides) {
    add(all.pawn[index(side)][cell], from + forward(side));
    if (side == half) continue;
    for (const int step : {-1, 1}) add(all.pawn[index(side)][cell], from + step);
  }
}

constexpr BitboardTables make_bitboard_tables() {
  BitboardTables all{};
  BitboardTables::Words so_far{};
  for (int cell = 0; cell < 256; ++cell) {
    const auto square = static_cast<Square>(cell);
    add(so_far, square);
    all.up_to[cell] = so_far;
    if (!on_board(square)) continue;
    add(all.single[cell], square);
    add(all.columns[column_of(square)], square);
    all.point[cell] = point_of(square);
    all.bit[cell] = bit_of(square);
    add_attacks_from(all, square);
  }
  return all;
}

}  // namespace

constinit const BitboardTables bitboard_tables = make_bitboard_tables();

}  // namespace yueqi::xiangqi
