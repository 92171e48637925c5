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
    open,
    close,
    result,
    unclosed_comment,
    unknown
  };

  Type type = Type::unknown;
  std::string_view text;  // of a comment, without its braces
  int value = 0;          // of a number, a NAG or a Result
  std::variant<RelativeMove, BoardMove> move;
};

// Skips spaces and the punctuation that people put between moves, but no line end.
void skip_separators(Glyphs& glyphs);
// Takes one token, of at least one character. Only a comment goes on past the end of the line.
Token scan_token(Glyphs& glyphs);

}  // namespace yueqi::vault
