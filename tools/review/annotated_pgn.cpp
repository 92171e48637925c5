#include <algorithm>

#include "engine/base/format.h"
#include "engine/base/text.h"
#include "engine/base/version.h"
#include "tools/console/language.h"
#include "tools/display/rules_tag.h"
#include "tools/display/wording.h"
#include "tools/review/earlier_review.h"
#include "tools/review/review_reports.h"
#include "vault/records/write.h"

namespace yueqi::review {
namespace {

using vault::Record;

// As chess programs read it: [%eval 0.35], [%eval #-3].
std::string eval_command(const Score& score) {
  if (score.tablebase_plies)
    return formatted("[%eval #{}{}]", score.value > 0 ? "" : "-", terminal::table_moves(score));
  return score.mate_plies ? formatted("[%eval #{}]", score.mate_moves())
                          : formatted("[%eval {:.2f}]", score.value / 100.0);
}

std::string score_command(const ReviewedGame& game, const MoveReview& review, const Outlook& outlook) {
  return game.input.traits().gives_chances ? formatted("[%chance {}]", game.figure(review, outlook))
                                           : eval_command(game.shown_score(review, outlook));
}

void annotate(Record::Notes& notes, const ReviewedGame& game, const MoveReview& review) {
  const auto add_comment = [&](std::string_view text) { (notes.comment += notes.comment.empty() ? "" : " ") += text; };
  add_comment(score_command(game, review, review.played));
  if (review.mark == Mark::none) return;
  const MarkWords words = words_of(review.mark);
  if (std::ranges::count(notes.nags, words.nag) == 0) {
    notes.nags.push_back(words.nag);
  } else {
    add_comment(own_nag_command);
  }
  add_comment(
      for_output(verdict_on(review.mark, game.written(review, review.best_line)[0], game.figure(review, review.best))));
}

}  // namespace

std::string annotated_pgn(const ReviewedGame& game) {
  const Subject& input = game.input;
  Record record = input.record;
  // So that the copy is read by the rules of this review.
  set_rule_tags(record);
  std::vector<std::string> annotators;
  for (const std::string_view name : split(record.tag("Annotator"), ';')) {
    if (!trim(name).empty() && !trim(name).starts_with("Yueqi ")) annotators.emplace_back(trim(name));
  }
  annotators.push_back(formatted("Yueqi {}", version()));
  record.set_tag("Annotator", join(annotators, "; "));
  const std::vector<Record::NodeId> nodes = record.main_nodes();
  for (std::size_t at = 0; at < game.moves.size(); ++at) {
    const MoveReview& review = game.moves[at];
    annotate(record.notes(nodes[at]), game, review);
    const Record::NodeId before = record.node(nodes[at]).parent;
    if (review.mark != Mark::none && !record.child(before, review.best_line[0])) {
      record.add_comment(record.add_line(before, review.best_line), score_command(game, review, review.best));
    }
  }
  return write_pgn(record, game.notation);
}

}  // namespace yueqi::review
