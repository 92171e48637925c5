// Moves and scores as a person reads and types them, in either game.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/search/report.h"
#include "protocol/games/variant.h"
#include "protocol/games/wording.h"
#include "vault/notation/notation.h"

namespace yueqi::terminal {

using vault::Notation;

// A legal line from `fen`, given in the protocol's notation.
std::vector<std::string> write_moves(const Variant& variant, std::string_view fen, std::span<const std::string> moves,
                                     Notation notation);

// Reads a position line, with moves in any notation, and puts the referee there. Throws Error.
constexpr int most_line_moves = 20'000;
PositionText read_position(Referee& referee, std::string_view text);

// In pawns, as "+0.35", or in moves to the end, as "#3" and "-#3"; "won" or "lost" by the repetition rule.
std::string score_text(const Score& score);

// "Red is to move and is in check", or the result and its reason.
std::string standing_text(const Standing& standing);

}  // namespace yueqi::terminal
