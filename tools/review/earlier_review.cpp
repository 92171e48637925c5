#include "tools/review/earlier_review.h"

#include <algorithm>

#include "engine/base/text.h"
#include "tools/display/wording.h"

namespace yueqi::review {
namespace {

using vault::Record;

// Erases each stretch from `start` to `end`, and returns the last, or nothing.
std::string erase_stretches(std::string& text, std::string_view start, std::string_view end) {
  std::string kept;
  std::string erased;
  std::string_view rest = text;
  for (auto from = rest.find(start); from != std::string_view::npos; from = rest.find(start)) {
    const std::size_t to = rest.find(end, from);
    if (to == std::string_view::npos) break;
    kept += rest.substr(0, from);
    erased = rest.substr(from, to + end.size() - from);
    rest.remove_prefix(to + end.size());
    if (rest.starts_with(' ')) rest.remove_prefix(1);
  }
  if (!erased.empty()) text = trim(kept += rest);
  return erased;
}

bool erase_score(std::string& comment) {
  return !erase_stretches(comment, "[%eval ", "]").empty() || !erase_stretches(comment, "[%chance ", "]").empty();
}

// Returns the verdict, if there was one.
std::string erase_verdict(Record::Notes& notes) {
  if (!erase_score(notes.comment)) return {};
  const bool keeps_nag = !erase_stretches(notes.comment, own_nag_command, "]").empty();
  for (const Mark mark : {Mark::inaccuracy, Mark::mistake, Mark::blunder}) {
    for (const Language language : {Language::english, Language::simplified_chinese, Language::traditional_chinese}) {
      const std::string form = verdict_on(mark, "@", "@").in(language);
      std::string verdict =
          erase_stretches(notes.comment, form.substr(0, form.find('@')), form.substr(form.rfind('@') + 1));
      if (verdict.empty()) continue;
      if (!keeps_nag) std::erase(notes.nags, words_of(mark).nag);
      return verdict;
    }
  }
  return {};
}

// A review's line has no branch, and no note but the score at its end. Yueqi 0.8 wrote no score there, and seldom
// fewer than four moves.
bool is_bare_line(const Record& record, Record::NodeId first, bool needs_score) {
  const std::vector<Record::NodeId> ids = record.nodes_from(first);
  Record::Notes last = record.notes(ids.back());
  const bool is_signed = erase_score(last.comment) || (!needs_score && ids.size() >= 4);
  return is_signed && last.empty() && ids.size() <= longest_better_line &&
         std::ranges::all_of(std::span(ids).first(ids.size() - 1),
                             [&](int id) { return record.notes(id).empty() && record.children(id).size() == 1; });
}

bool names_move(std::string_view verdict, const Record& record, const std::string& fen, const std::string& move) {
  using enum vault::Notation;
  return std::ranges::any_of(std::array{iccs, wxf, chinese, traditional, vietnamese}, [&](vault::Notation notation) {
    return verdict.find(terminal::write_moves(record.variant(), fen, {&move, 1}, notation)[0]) != verdict.npos;
  });
}

}  // namespace

Sentence verdict_on(Mark mark, std::string_view better, std::string_view score) {
  return sentence("{}. Better is {} ({}).", looked_up(words_of(mark).name), better, score);
}

void remove_earlier_review(Record& record) {
  const bool needs_score = record.tag("Annotator").find("Yueqi 0.8.") == std::string_view::npos;
  const auto referee = referee_at(record.variant(), {record.fen(), {}}, record.rules);
  std::vector<Record::NodeId> nodes = record.main_nodes();
  for (std::size_t ply = 0; ply < nodes.size(); referee->play(record.move_text(nodes[ply++]))) {
    const std::string verdict = erase_verdict(record.notes(nodes[ply]));
    if (verdict.empty()) continue;
    for (int id = record.node(nodes[ply]).alternative; id != Record::root; id = record.node(id).alternative) {
      if (!is_bare_line(record, id, needs_score) || !names_move(verdict, record, referee->fen(), record.move_text(id)))
        continue;
      record.cut(id);
      nodes = record.main_nodes();
      break;
    }
  }
}

}  // namespace yueqi::review
