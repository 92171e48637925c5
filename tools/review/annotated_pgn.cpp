#include <algorithm>

#include "engine/base/format.h"
#include "engine/base/text.h"
#include "engine/base/version.h"
#include "tools/console/language.h"
#include "tools/display/rules_tag.h"
#include "tools/display/wording.h"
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

// Erases each stretch from `start` to `end`, and returns whether there was one.
bool erase_stretches(std::string& text, std::string_view start, std::string_view end) {
  std::string kept;
  std::string_view rest = text;
  for (auto from = rest.find(start); from != std::string_view::npos; from = rest.find(start)) {
    const std::size_t to = rest.find(end, from);
    if (to == std::string_view::npos) break;
    kept += rest.substr(0, from);
    rest.remove_prefix(to + end.size());
    if (rest.starts_with(' ')) rest.remove_prefix(1);
  }
  if (rest.size() == text.size()) return false;
  text = trim(kept += rest);
  return true;
}

Sentence verdict_on(Mark mark, std::string_view better, std::string_view score) {
  return sentence("{}. Better is {} ({}).", looked_up(words_of(mark).name), better, score);
}

void annotate(Record::Notes& notes, const ReviewedGame& game, const MoveReview& review) {
  const auto add_comment = [&](const std::string& text) { notes.comment += (notes.comment.empty() ? "" : " ") + text; };
  remove_earlier_review(notes);
  add_comment(game.input.traits().gives_chances ? formatted("[%chance {}]", game.figure(review, review.played))
                                                : eval_command(game.shown_score(review, review.played)));
  if (review.mark == Mark::none) return;
  const MarkWords words = words_of(review.mark);
  if (std::ranges::count(notes.nags, words.nag) == 0) notes.nags.push_back(words.nag);
  add_comment(
      for_output(verdict_on(review.mark, game.written(review, review.best_line)[0], game.figure(review, review.best))));
}

}  // namespace

void remove_earlier_review(Record::Notes& notes) {
  if (!erase_stretches(notes.comment, "[%eval ", "]") && !erase_stretches(notes.comment, "[%chance ", "]")) return;
  for (const Mark mark : {Mark::inaccuracy, Mark::mistake, Mark::blunder}) {
    for (const Language language : {Language::english, Language::simplified_chinese, Language::traditional_chinese}) {
      const std::string form = verdict_on(mark, "@", "@").in(language);
      if (erase_stretches(notes.comment, form.substr(0, form.find('@')), form.substr(form.rfind('@') + 1))) {
        std::erase(notes.nags, words_of(mark).nag);
      }
    }
  }
}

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
    if (review.mark != Mark::none && !record.child(before, review.best_line[0]))
      record.add_line(before, review.best_line);
  }
  return write_pgn(record, game.notation);
}

}  // namespace yueqi::review
