// Lines of plain text that each hold a whole position or game: EPD, links, and lists with a game on each line.
#pragma once

#include <optional>
#include <string_view>

#include "vault/notation/position_line.h"
#include "vault/records/pgn_game.h"

namespace yueqi::vault {

// The line, if it is a link to a position, or a FEN with operations or columns.
std::optional<WrittenPosition> position_row(std::string_view line);

// Tells a game on each line from one game on several lines.
class GameList {
 public:
  // The first line of `text`, if it is a game of a list. Call it for each line in turn at which a game may begin.
  std::optional<WrittenPosition> next_row(std::string_view text);
  // Once for each list that could also be one game, and for each game that could also be a list.
  Sentence take_doubt();

 private:
  void judge(std::string_view text);

  bool is_open_ = false;
  std::size_t unjudged_ = std::string_view::npos;  // the size of the text after the lines that were looked at
  Sentence doubt_;
};

// Gives the game the row's remarks, moves, result and fault. Its headers are the caller's to add.
void add_row_tokens(const WrittenPosition& row, GameText& game);

}  // namespace yueqi::vault
