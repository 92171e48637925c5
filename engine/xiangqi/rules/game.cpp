#include "engine/xiangqi/rules/game.h"

#include "engine/base/error.h"
#include "engine/xiangqi/board/move_text.h"

namespace yueqi::xiangqi {

Game::Game(const Fen& start)
    : position_(start.position),
      plies_{{position_.key(), 0, 0, start.no_capture_plies, Move{}, Piece::none, xiangqi::in_check(position_), {}}},
      plies_before_start_(2 * (start.move_number - 1) + index(position_.side_to_move())) {}

Game::Game(std::string_view fen, std::span<const std::string> moves) : Game(parse_fen(fen.empty() ? start_fen : fen)) {
  reserve(static_cast<int>(moves.size()));
  for (const std::string& move : moves) {
    try {
      make(parse_legal_move(position_, move));
    } catch (const Error& error) {
      fail("move {}: {}", length() + 1, error);
    }
  }
}

std::string Game::fen() const { return to_fen(position_, no_capture_plies(), plies_played() / 2 + 1); }

}  // namespace yueqi::xiangqi
