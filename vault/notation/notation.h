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

// h2e2, C2=5, 炮二平五, the same in traditional characters, and P2-5.
enum class Notation : std::uint8_t { iccs, wxf, chinese, traditional, vietnamese };

// Takes the names above. Throws Error.
Notation parse_notation(std::string_view name);
// As PGN's Format tag has it.
std::string_view pgn_format_name(Notation notation);

// The move must be legal.
std::string write_move(const Position& position, Move move, Notation notation);
// One string for each move of a legal line.
std::vector<std::string> write_line(Position position, std::span<const Move> moves, Notation notation);

// The character for a piece in Chinese notation.
std::string_view piece_glyph(Side side, Kind kind, bool traditional = false);

// Reads one move in ICCS, WXF, Chinese, Vietnamese or XBoard's algebraic notation. Throws Error saying why the text
// is no move, is illegal or is ambiguous. Text that is a move in both WXF and Vietnamese, such as C3.1, is WXF unless
// the user's notation is Vietnamese.
Move read_move(const Position& position, std::string_view text);
Move read_move(const Position& position, std::string_view text, Notation users);
// Whether the text has the form of one move, legal or not.
bool looks_like_move(std::string_view text);

}  // namespace yueqi::vault
