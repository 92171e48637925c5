#include "engine/xiangqi/eval/evaluator.h"
#include "engine/xiangqi/rules/move_generation.h"
#include "engine/xiangqi/rules/outcome.h"
#include "tests/fuzz/target.h"

using namespace yueqi;
using namespace yueqi::xiangqi;

FUZZ_TARGET(xiangqi_fen) {
  Game game(parse_fen(input));
  fuzz::require(Game(parse_fen(game.fen())).fen() == game.fen(), "a FEN that was read is written and read again");
  for (const Move move : legal_moves(game.position())) {
    game.make(move);
    judge(game);
    evaluate(game.position(), nullptr);
    game.unmake();
  }
}
