#include "engine/checkers/search/task.h"

#include "engine/checkers/rules/move_generation.h"
#include "engine/checkers/rules/move_text.h"
#include "engine/checkers/rules/outcome.h"
#include "engine/checkers/rules/sides.h"

namespace yueqi::checkers {

std::vector<std::string> legal_line(const Game& game, std::span<const Move> moves) {
  std::vector<std::string> line;
  Position position = game.position();
  for (const Move move : moves) {
    if (!legal_moves(position, game.rules()).contains(move)) break;
    line.push_back(to_text(move));
    advance(position, game.rules(), move);
    if (judge_goals(position, game.rules()).is_over()) break;
  }
  return line;
}

}  // namespace yueqi::checkers
