// The ways in which text gives a start position, other than PGN's FEN tag.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "vault/records/pgn_headers.h"

namespace yueqi::vault {

// Each scanner takes its header from the front of the text, or leaves the text alone.
// "FEN", "FEN moves", and either after "position fen"; or "position startpos moves".
std::optional<Header> scan_position(Glyphs& glyphs);
// WXF's SETUP{ Ke0 kd9 MOVE 1 RED }.
std::optional<Header> scan_setup(Glyphs& glyphs);

// Whether the label says that the game ends in its position.
bool names_an_end(std::string_view label);

struct LabelledFen {
  std::string fen;
  std::string_view label;  // what stands before it
  std::string_view rest;   // and after it
};
// The first FEN in the text's first line, whatever it is called, unless the label says that the game ends there.
std::optional<LabelledFen> find_fen(std::string_view line);

}  // namespace yueqi::vault
