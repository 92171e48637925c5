// Moves and scores as a person reads and types them, in either game.
#pragma once

#include <cstdlib>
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

// The same for a user of `notation`, which decides a move that is both WXF and Vietnamese.
PositionText read_position(Referee& referee, std::string_view text, const Variant& variant, Notation notation);
// The same for a line that has been read.
PositionText play_position(Referee& referee, const PositionText& written, const Variant& variant, Notation notation);

// The winner's moves to mate, of a score that an endgame table gives.
inline int table_moves(const Score& score) { return (std::abs(score.tablebase_plies.value_or(0)) + 1) / 2; }

// In pawns, as "+0.35", or in moves to the end, as "#3" and "-#3"; "won" or "lost" by the repetition rule.
// An endgame table's result is "win in 12" or "loss in 12", in moves.
Sentence score_sentence(const Score& score);
// This and standing_text() are in the language of standard output.
std::string score_text(const Score& score);

// From Referee::seat_name(): "red" or "4", as a person types it, and "Red" or "Army4", the tag of its player.
std::string seat_word(std::string_view seat_name);
std::string seat_tag(std::string_view seat_name);
// "Red is to move and is in check", or the result and its reason.
std::string standing_text(const Standing& standing);

}  // namespace yueqi::terminal
