#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/xiangqi/board/position.h"
#include "engine/xiangqi/board/setup.h"

namespace yueqi::xiangqi {

constexpr std::string_view start_fen = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1";

struct Fen {
  Position position;
  int no_capture_plies = 0;
  int move_number = 1;
};

// KABNRCP for Red and lower case for Black. Reading also takes E for B and H for N.
char letter_of(Setup::Occupant occupant);
std::optional<Setup::Occupant> parse_piece_letter(char letter);

// Only the first field, with or without a last slash or an empty pocket, and not yet checked as a position.
// Throws Error.
Setup parse_board(std::string_view field);

// Takes w, r or b for the side (Red if missing), and the counters with or without dashes before them. Throws Error.
Fen parse_fen(std::string_view text);

std::string board_text(const Setup& setup);
// Always six fields.
std::string to_fen(const Position& position, int no_capture_plies = 0, int move_number = 1);

}  // namespace yueqi::xiangqi
