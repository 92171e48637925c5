#include "tools/review/review_reports.h"

#include <cmath>

#include "tools/display/chances.h"
#include "tools/display/wording.h"

namespace yueqi::review {

std::vector<std::string> ReviewedGame::written(const MoveReview& review, std::span<const std::string> line) const {
  return terminal::write_moves(input.record.variant(), review.fen, line, notation);
}

std::vector<std::string> ReviewedGame::written_reply(const MoveReview& review) const {
  std::vector<std::string> line = written(review, review.played_line());
  line.erase(line.begin());
  return line;
}

Score ReviewedGame::shown_score(const MoveReview& review, const Outlook& outlook) const {
  Score score = outlook.score;
  if (input.traits().gives_chances || review.seat == 0) return score;
  if (score.mate_plies) score.mate_plies = -*score.mate_plies;
  if (score.tablebase_plies) score.tablebase_plies = -*score.tablebase_plies;
  score.value = -score.value;
  return score;
}

std::string ReviewedGame::figure(const MoveReview& review, const Outlook& outlook) const {
  return input.traits().gives_chances
             ? terminal::chance_text(static_cast<int>(std::lround(1000 * outlook.shares[review.seat])))
             : terminal::score_text(shown_score(review, outlook));
}

}  // namespace yueqi::review
