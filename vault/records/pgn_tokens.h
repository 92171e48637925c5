// The words of PGN move text.
#pragma once

#include <cstdint>
#include <string_view>

#include "vault/notation/written_move.h"

namespace yueqi::vault {

struct Token {
  enum class Type : std::uint8_t {
    move,
    number,
    ellipsis,
    nag,
    comment,
    prose,
    open,
    close,
    result,
    unclosed_comment,
    unknown
  };

  Type type = Type::unknown;
  std::string_view text;  // of a comment, without its braces
  // Of a number, a NAG or a Result; the number written before a move, or 0; for prose, whether it is doubtful.
  int value = 0;
  std::variant<RelativeMove, BoardMove> move;
};

// Skips spaces and the punctuation that people put between moves, but no line end.
void skip_separators(Glyphs& glyphs);
// Takes one token, of at least one character. Only a comment goes on past the end of the line.
Token scan_token(Glyphs& glyphs);

}  // namespace yueqi::vault
