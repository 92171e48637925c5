// Moves as people write them.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/xiangqi/board/position.h"

namespace yueqi::vault {

using xiangqi::Kind;
using xiangqi::Move;
using xiangqi::Position;
using xiangqi::Side;
using xiangqi::Square;

// h2e2, C2=5, 炮二平五 and the same in traditional characters.
enum class Notation : std::uint8_t { iccs, wxf, chinese, traditional };

// Takes the names above. Throws Error.
Notation parse_notation(std::string_view name);

// The move must be legal.
std::string write_move(const Position& position, Move move, Notation notation);
// One string for each move of a legal line.
std::vector<std::string> write_line(Position position, std::span<const Move> moves, Notation notation);

// The character for a piece in Chinese notation.
std::string_view piece_glyph(Side side, Kind kind, bool traditional = false);

// Reads one move in ICCS, WXF, Chinese or XBoard's algebraic notation. Throws Error saying why the text is no move,
// is illegal or is ambiguous.
Move read_move(const Position& position, std::string_view text);
// Whether the text has the form of one move, legal or not.
bool looks_like_move(std::string_view text);

}  // namespace yueqi::vault
