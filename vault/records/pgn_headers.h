// What stands above the moves: PGN tags, and the header lines and bare FENs of plain-text records.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/base/sentence.h"
#include "engine/xiangqi/board/fen.h"
#include "vault/notation/glyphs.h"

namespace yueqi::vault {

struct Header {
  std::string name;  // as PGN spells it
  std::string value;
  bool is_tag = false;  // in brackets
  bool is_cut_off = false;
  bool starts_move_list = false;  // "FEN moves ...": a whole game on its line
  Sentence fault;                 // it refuses the game
};

// Each takes its header from the front of the text, or leaves the text alone.
// [Red "value"]
std::optional<Header> scan_tag(Glyphs& glyphs);
// "RED value", "红方：value", or a start position in a form of start_text.h, at the start of a line.
std::optional<Header> scan_header_line(Glyphs& glyphs);

// Also takes full-width characters, and Chinese ones for the pieces and the side. Throws Error.
xiangqi::Fen parse_written_fen(std::string_view text);

}  // namespace yueqi::vault
