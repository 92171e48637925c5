// One game's headers and tokens, and the step that plays them into a Record.
#pragma once

#include <list>
#include <vector>

#include "vault/records/formats.h"
#include "vault/records/pgn_headers.h"
#include "vault/records/pgn_tokens.h"

namespace yueqi::vault {

struct GameText {
  std::vector<Header> headers;
  std::vector<Token> tokens;
  Sentence fault;                 // found while splitting the file; it refuses the game
  std::string labelled_fen;       // from a line above the moves whose label is not known
  std::string_view ignored_text;  // prose after the last move of a game that has no result
  std::list<std::string> texts;   // for tokens whose words do not stand in the file as they are
};

// Throws Error.
Record build_record(const GameText& game, Sentences& warnings);

}  // namespace yueqi::vault
