// A variant, and a position with the moves played from it, as people type them. Every command reads them here.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "engine/base/game_setup.h"
#include "engine/base/sentence.h"

namespace yueqi {

// Reads "xiangqi", "checkers", "checkers 3" or "checkers 2,4"; a colon may stand for the space. Throws Error.
Variant parse_variant(std::string_view text);

namespace vault {

// All that one line says.
struct WrittenPosition {
  PositionText line;    // whoever plays it checks it
  std::string id;       // EPD's id, or else a label before the position, or a name after it
  std::string remarks;  // EPD's operations, or the columns after the position
  std::string result;   // as PGN spells it; may be empty
  Sentence fault;       // it is of another game, or a link to no position
  bool is_link = false;
  bool is_row = false;  // it has columns or operations
  bool has_numbers = false;
};

// Reads "[LABEL] [position] [fen] [FEN|startpos] [moves] M1 M2 ... [COLUMNS|OPERATIONS|# REMARK]", or a site's link in
// place of the position. The keywords may be in any case, the characters full-width and any part in quotes. Move
// numbers are passed over.
WrittenPosition read_written_position(std::string_view text);

// Only its position and moves. Throws Error for its fault.
PositionText parse_position_line(std::string_view text);
// The same from a command's words, followed by those of --moves.
PositionText parse_position_words(std::span<const std::string> position, std::span<const std::string> moves);

// For a row of a table, where one word, such as a name or a count, may stand before a list of ICCS moves.
PositionText parse_labelled_position_line(std::string_view text);

// A FEN with ASCII in place of full-width characters, and letters in place of Chinese pieces and a side's name.
std::string plain_fen(std::string_view text);

// For the value of a Variant tag or the like: empty if that is xiangqi, else a refusal that names the game.
Sentence variant_objection(std::string_view name);
// The same for a word that may be anything, and is refused only if it is known as another game's name.
Sentence other_game_objection(std::string_view word);

}  // namespace vault
}  // namespace yueqi
