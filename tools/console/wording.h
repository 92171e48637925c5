// Moves and scores as a person reads and types them, in either game.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/search/report.h"
#include "protocol/games/variant.h"
#include "vault/notation/notation.h"

namespace yueqi::terminal {

using vault::Notation;

// A legal line from `fen`, given in the protocol's notation. Checkers has no other.
std::vector<std::string> write_moves(const Variant& variant, std::string_view fen, std::span<const std::string> moves,
                                     Notation notation);

// Plays a move written in any notation, and returns it in the protocol's. Throws Error saying what is wrong with it.
std::string play_written(const Variant& variant, Referee& referee, std::string_view text);

// Reads "[position] [fen] FEN|startpos [moves M1 M2 ...]" and puts the referee there. Throws Error.
PositionText read_position(const Variant& variant, Referee& referee, std::string_view text);

// In pawns, as "+0.35", or in moves to the end, as "#3" and "-#3"; "won" or "lost" by the repetition rule.
std::string score_text(const Score& score);

// "Red is to move and is in check", or the result and its reason.
std::string standing_text(const Verdict& verdict);

}  // namespace yueqi::terminal
