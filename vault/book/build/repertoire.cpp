#include "vault/book/build/repertoire.h"

#include <algorithm>

#include "engine/base/text.h"

namespace yueqi::vault {
namespace {

// Commands such as [%eval 0.25] and [%clk 0:10:00] are for programs.
std::string without_commands(std::string_view comment) {
  std::string plain;
  for (std::size_t open = 0; (open = comment.find("[%")) != std::string_view::npos;) {
    const std::size_t close = comment.find(']', open);
    if (close == std::string_view::npos) break;
    plain += comment.substr(0, open);
    comment.remove_prefix(close + 1);
  }
  return plain.append(comment);
}

std::string note_in(const Record& record, Record::NodeId id) {
  constexpr std::array<std::string_view, 7> signs{"", "!", "", "!!", "??", "!?", "?!"};
  const Record::Notes& notes = record.notes(id);
  std::string note = id == record.node(Record::root).next ? record.notes(Record::root).comment + '\n' : "";
  note += notes.preface + '\n';
  for (const int nag : notes.nags) {
    if (nag > 0) note += (nag < std::ssize(signs) ? std::string(signs[nag]) : formatted("${}", nag)) + ' ';
  }
  return without_commands(note + notes.comment);
}

}  // namespace

std::string_view sides_text(Marks sides) {
  return std::array{"", "red", "black", "both"}[sides.bits & (Marks::red | Marks::black)];
}

Marks repertoire_marks(Marks sides, Side mover) {
  return {sides.has_any(Marks::of(mover)) ? Marks::of(mover) : Marks::reply};
}

void make_repertoire(Contents& contents, Marks sides) {
  contents.repertoire.bits |= sides.bits;
  for (Entry& entry : contents.entries) {
    if (entry.marks.bits != 0 || entry.counts.frequency() == 0) continue;
    entry.marks = repertoire_marks(sides, entry.only_black ? Side::black : Side::red);
    if (entry.marks.has_any(Marks::reply)) entry.counts.weight = 0;
  }
}

void add_repertoire(Builder& builder, const Record& record, Marks sides, int plies) {
  builder.add_repertoire_sides(sides);
  std::vector<std::pair<Record::NodeId, Position>> waiting{{Record::root, record.start().position}};
  while (!waiting.empty()) {
    const auto [parent, position] = waiting.back();
    waiting.pop_back();
    if (record.node(parent).ply >= plies) continue;
    for (const Record::NodeId id : record.children(parent)) {
      Entry entry = make_entry(position, record.node(id).move);
      entry.marks = repertoire_marks(sides, position.side_to_move());
      if (id == record.node(parent).next) entry.marks.bits |= Marks::main;
      if (std::ranges::any_of(record.notes(id).nags, [](int nag) { return nag == 2 || nag == 4; }))
        entry.marks.bits |= Marks::barred;
      builder.add_entry(entry, note_in(record, id));
      waiting.emplace_back(id, position).second.make(record.node(id).move);
    }
  }
}

int count_variations(const Record& record) {
  int count = 0;
  for (Record::NodeId id = 1; id < record.size(); ++id) count += record.node(id).alternative != Record::root;
  return count;
}

}  // namespace yueqi::vault
