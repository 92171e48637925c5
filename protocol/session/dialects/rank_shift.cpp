#include "protocol/session/dialects/rank_shift.h"

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/xiangqi/board/move_text.h"

namespace yueqi {

void shift_ranks_in(std::vector<std::string>& moves) {
  for (std::size_t at = 0; at < moves.size(); ++at) {
    const auto move = xiangqi::parse_move(moves[at], 1);
    if (!move) fail("move {}: {} is not a move like h3e3, with ranks 1 to 10", at + 1, quote(moves[at]));
    moves[at] = to_text(*move);
  }
}

std::string shift_ranks_out(const std::string& move) {
  const auto parsed = xiangqi::parse_move(move);
  return parsed ? to_text(*parsed, 1) : move;
}

Report shift_ranks_out(Report report) {
  for (Line& line : report.lines) {
    for (std::string& move : line.moves) move = shift_ranks_out(move);
  }
  return report;
}

}  // namespace yueqi
