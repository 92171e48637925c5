// Finding places in a game's tree, and copies of it that differ.
#include <algorithm>

#include "vault/records/record.h"

namespace yueqi::vault {

bool Record::is_annotated() const {
  return std::ranges::any_of(slots_, [](const Slot& slot) { return slot.node.nesting > 0 || !slot.notes.empty(); });
}

std::optional<Record::NodeId> Record::child(NodeId parent, std::string_view move) const {
  for (NodeId id = node(parent).next; id != root; id = node(id).alternative) {
    if (move_text(id) == move) return id;
  }
  return std::nullopt;
}

std::optional<Record::NodeId> Record::find(Line place) const {
  std::optional<NodeId> id = root;
  for (auto move = place.begin(); id && move != place.end(); ++move) id = child(*id, *move);
  return id;
}

Record::NodeId Record::reach(Line place) {
  NodeId id = root;
  for (const std::string& move : place) {
    const auto known = child(id, move);
    id = known ? *known : add_text(id, move);
  }
  return id;
}

Record Record::blank() const {
  Record record(variant_, {fen(), {}}, rules);
  record.tags = tags;
  record.result = result;
  return record;
}

void Record::cut(NodeId id) {
  Record rest = blank();
  rest.copy_tree(*this, id, false);
  *this = std::move(rest);
}

Record Record::joined() const {
  Record record = blank();
  record.copy_tree(*this, root, true);
  return record;
}

Record Record::with_main_line(Line game) const {
  Record record = blank();
  record.add_line(root, game);
  record.notes(root) = notes(root);
  if (!game.empty()) record.copy_tree(*this, root, false);
  return record;
}

// This record has at most a main line, which stays its main line.
void Record::copy_tree(const Record& source, NodeId left_out, bool joins) {
  const auto add_words = [](std::string& text, const std::string& more) {
    if (!more.empty() && text != more) text += (text.empty() ? "" : " ") + more;
  };
  const NodeId last = size() - 1;
  // In the order of the source's lines, so that joined comments keep theirs.
  std::vector<std::pair<NodeId, NodeId>> pairs{{root, root}};
  for (std::size_t at = 0; at < pairs.size(); ++at) {
    auto [from, to] = pairs[at];
    add_words(notes(to).comment, source.notes(from).comment);
    add_words(notes(to).preface, source.notes(from).preface);
    if (notes(to).nags.empty()) notes(to).nags = source.notes(from).nags;
    if (to == last && to != root && source.node(from).next != root) to = add_text(node(to).parent, move_text(to));
    const std::optional<NodeId> played = to < last ? source.child(from, move_text(to + 1)) : std::nullopt;
    for (const NodeId id : source.children(from)) {
      if (id == left_out) continue;
      const std::string move = source.move_text(id);
      const std::optional<NodeId> known = id == played ? to + 1 : joins ? child(to, move) : std::nullopt;
      pairs.emplace_back(id, known ? *known : add_text(to, move));
    }
  }
}

}  // namespace yueqi::vault
