// A cell is its row and then its column, each 0-9 or a-g. A move is its first cell and its last, as in 3444.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "engine/checkers/rules/position.h"
#include "engine/checkers/rules/rules.h"

namespace yueqi::checkers {

constexpr std::string_view coordinate_digits = "0123456789abcdefg";

std::string to_text(Cell cell);
std::string to_text(Move move);

// The move through `cells`: either its two ends, or every landing of a chain. Throws Error saying why it is illegal.
Move legal_move_through(const Position& position, const Rules& rules, std::span<const Cell> cells);

// Reads "2446", the chain "244466", either with hyphens between the cells, "pass", or "resign", which
// legal_moves() never lists. Throws Error saying why the move is unreadable or illegal.
Move parse_legal_move(const Position& position, const Rules& rules, std::string_view text);

}  // namespace yueqi::checkers
