#include <algorithm>

#include "engine/base/format.h"
#include "engine/base/version.h"
#include "tools/analysis/review_reports.h"
#include "tools/console/wording.h"
#include "vault/records/write.h"

namespace yueqi::review {
namespace {

using vault::Record;

// As chess programs read it: [%eval 0.35], [%eval #-3].
std::string eval_command(const Score& score) {
  return score.mate_plies ? formatted("[%eval #{}]", score.mate_moves())
                          : formatted("[%eval {:.2f}]", score.value / 100.0);
}

bool has_variation(const Record& record, Record::NodeId id, xiangqi::Move move) {
  while ((id = record.node(id).alternative) != Record::root) {
    if (record.node(id).move == move) return true;
  }
  return false;
}

void annotate(Record& record, Record::NodeId id, const MoveReview& review, vault::Notation notation) {
  record.add_comment(id, eval_command(review.score));
  if (review.mark == Mark::none) return;
  const MarkWords words = words_of(review.mark);
  std::vector<int>& nags = record.notes(id).nags;
  if (std::ranges::count(nags, words.nag) == 0) nags.push_back(words.nag);
  record.add_comment(id, formatted("{}. Better is {} ({}).", words.name,
                                   vault::write_move(review.before, review.best_line.front(), notation),
                                   terminal::score_text(review.best_score)));
  if (!has_variation(record, id, review.best_line.front())) record.add_line(record.node(id).parent, review.best_line);
}

}  // namespace

std::string annotated_pgn(const ReviewedGame& game) {
  Record record = game.record;
  const std::string_view earlier = record.tag("Annotator");
  record.set_tag("Annotator", formatted("{}{}Yueqi {}", earlier, earlier.empty() ? "" : "; ", version()));
  const std::vector<Record::NodeId> nodes = record.main_nodes();
  for (std::size_t at = 0; at < game.moves.size(); ++at) annotate(record, nodes[at], game.moves[at], game.notation);
  return vault::write_pgn(record, game.notation);
}

}  // namespace yueqi::review
