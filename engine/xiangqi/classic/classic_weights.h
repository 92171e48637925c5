// The classic evaluation's one table of weights, and what each part of it means.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "engine/xiangqi/board/types.h"

namespace yueqi::xiangqi {

struct Weight {
  std::int16_t middle;
  std::int16_t ending;
};

// A run of weights that `eval` prints as one row.
struct Term {
  std::string_view name;
  int first;
  int size;

  constexpr int operator[](int at) const { return first + at; }
  constexpr Term then(std::string_view next_name, int next_size) const { return {next_name, first + size, next_size}; }
};

namespace term {

constexpr int half_board = 5 * rank_count;

// By kind.
constexpr Term material{"Material", 0, kind_count};
// By kind, then rank from the own side, then distance from the nearer edge.
constexpr Term squares = material.then("Piece squares", kind_count* half_board);
// Per enemy knight, rook, cannon, crossed pawn and pair of rooks: one or two advisors missing, one or two bishops.
constexpr Term missing_guards = squares.then("Missing guards", 5 * 4);
// By the strength that has crossed the river: a rook 2, a knight 2, a cannon or pawn 1.
constexpr Term invasion = missing_guards.then("Invasion", 12);
// By the number of moves; the last is for each point reached in the enemy palace.
constexpr Term knight_control = invasion.then("Knight control", 9 + 1);
// By the number of quiet moves along the rank, then along the file.
constexpr Term rook_mobility = knight_control.then("Rook mobility", file_count + rank_count);
constexpr Term cannon_mobility = rook_mobility.then("Cannon mobility", file_count + rank_count);
// By the kind of the piece attacked or defended.
constexpr Term knight_threats = cannon_mobility.then("Knight threats", kind_count);
constexpr Term knight_protection = knight_threats.then("Knight protection", kind_count);
constexpr Term rook_threats = knight_protection.then("Rook threats", kind_count);
constexpr Term rook_protection = rook_threats.then("Rook protection", kind_count);
constexpr Term cannon_threats = rook_protection.then("Cannon threats", kind_count);
constexpr Term cannon_protection = cannon_threats.then("Cannon protection", kind_count);
// By the kind that shields the enemy king: first the enemy's own, then ours, which can uncover a check.
constexpr Term knight_pins = cannon_protection.then("Knight pins", 2 * kind_count);
constexpr Term rook_pins = knight_pins.then("Rook pins", 2 * kind_count);
constexpr Term cannon_pins = rook_pins.then("Cannon pins", 2 * kind_count);
// A cannon facing the king with nothing between: on its rank, then on its file by distance, then per own major piece.
constexpr Term hollow_cannon = cannon_pins.then("Hollow cannon", rank_count + 1);
constexpr Term tempo = hollow_cannon.then("Tempo", 1);

inline constexpr std::array all{
    material,          squares,        missing_guards,    invasion,     knight_control,  rook_mobility,
    cannon_mobility,   knight_threats, knight_protection, rook_threats, rook_protection, cannon_threats,
    cannon_protection, knight_pins,    rook_pins,         cannon_pins,  hollow_cannon,   tempo};

}  // namespace term

constexpr int weight_count = term::tempo.first + term::tempo.size;
using Weights = std::array<Weight, weight_count>;

// As fitted by `yueqi-train tune`.
extern const Weights classic_weights;

}  // namespace yueqi::xiangqi
