// Telling what a writer says about the moves from moves that are damaged.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "vault/records/pgn_tokens.h"

namespace yueqi::vault {

// Whether the line has an unknown word, other than in an advert after the end of a game.
bool has_stray_words(std::span<const Token> line, bool has_moves);

// Whether doubted text is a game's damaged beginning and no title: "1." and a near miss, or a run of moves.
bool is_damaged_start(std::span<const Token> tokens);

// Whether a line with unknown words may be damaged move text, and so must not be passed over.
bool may_hold_moves(std::span<const Token> line);

// Whether the line begins with words and goes on with words after its last move, as a sentence that quotes moves does.
bool is_sentence(std::span<const Token> line);

// Whether the text is too much like language to be a garbled move.
bool reads_as_prose(std::string_view text);

// A token for words among the moves. It is doubtful if they have a move in them.
Token prose_token(std::string_view text);

// Turns each run of words in a line of moves into one such token, unless it may be a garbled move.
void gather_prose(std::vector<Token>& line);

}  // namespace yueqi::vault
