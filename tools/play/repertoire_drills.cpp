#include "tools/play/repertoire_drills.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "vault/records/record_rules.h"

namespace yueqi::play {
namespace {

// `first` is the solver's move.
Puzzle line_drill(const vault::Record& record, vault::Record::NodeId first) {
  std::vector<std::string> before;
  for (auto id = record.node(first).parent; id != vault::Record::root; id = record.node(id).parent)
    before.push_back(record.move_text(id));
  std::ranges::reverse(before);
  Puzzle puzzle{record.variant(),
                record.rules,
                {referee_at(record.variant(), {record.fen(), before}, record.rules)->fen()},
                true};
  for (const auto id : record.nodes_from(first)) {
    puzzle.solution.moves.push_back(record.move_text(id));
    const std::string& comment = record.notes(id).comment;
    const std::string_view note = trim(std::string_view(comment).substr(0, comment.find("[%eval ")));
    if (!note.empty()) puzzle.comment.append(puzzle.comment.empty() ? "" : " / ").append(note);
  }
  return puzzle;
}

}  // namespace

void add_repertoire_drills(const vault::Record& record, std::vector<Puzzle>& puzzles) {
  const std::string sides = lower_case(record.tag(vault::repertoire_tag));
  if (!record.variant().is_xiangqi() || (sides != "red" && sides != "black" && sides != "both"))
    fail("its repertoire is for {}, and not for red, black or both", quote(sides));
  for (const int seat : {0, 1}) {
    if (sides == (seat == 0 ? "black" : "red")) continue;
    for (vault::Record::NodeId id = 1; id < record.size(); ++id) {
      const vault::Record::Node& node = record.node(id);
      const bool is_first_child = record.node(node.parent).next == id;
      if (is_first_child && node.parent != vault::Record::root) continue;
      // A line starts here.
      const bool is_own = (record.first_turn() + node.ply - 1) % 2 == seat;
      auto first = !is_own                            ? node.next
                   : is_first_child                   ? id
                   : node.next == vault::Record::root ? node.next
                                                      : record.node(node.next).next;
      if (first != vault::Record::root && record.notes(first).nags.empty())
        puzzles.push_back(line_drill(record, first));
    }
  }
}

}  // namespace yueqi::play
