#include "tools/notes/note_tree.h"

#include <algorithm>

namespace yueqi {

std::optional<int> NoteTree::child(int parent, const std::string& move) const {
  for (const int id : nodes_[parent].children) {
    if (nodes_[id].move == move) return id;
  }
  return std::nullopt;
}

int NoteTree::append(int parent, const std::string& move) {
  nodes_.push_back({move});
  return nodes_[parent].children.emplace_back(std::ssize(nodes_) - 1);
}

int NoteTree::reach(int parent, const std::string& move) {
  const auto id = child(parent, move);
  return id ? *id : append(parent, move);
}

void NoteTree::add_branch(int parent, Line line) {
  if (line.empty() || child(parent, line[0])) return;
  for (const std::string& move : line) parent = append(parent, move);
}

int NoteTree::reach(Line line) {
  int id = 0;
  for (const std::string& move : line) id = reach(id, move);
  return id;
}

std::vector<int> NoteTree::path(Line line) const {
  std::vector<int> ids{0};
  for (const std::string& move : line) {
    const auto id = child(ids.back(), move);
    if (!id) break;
    ids.push_back(*id);
  }
  return ids;
}

std::string NoteTree::comment(Line place) const {
  const std::vector<int> ids = path(place);
  if (ids.size() <= place.size()) return {};
  const Node& node = nodes_[ids.back()];
  std::string text;
  for (const std::string* part : {&node.notes.preface, &node.notes.comment, &node.verbatim}) {
    if (!part->empty()) text += (text.empty() ? "" : "\n") + *part;
  }
  return text;
}

std::vector<std::vector<std::string>> NoteTree::lines_from(Line place) const {
  const std::vector<int> ids = path(place);
  if (ids.size() <= place.size()) return {};
  std::vector<std::vector<std::string>> lines;
  for (int id : nodes_[ids.back()].children) {
    lines.push_back({nodes_[id].move});
    while (!nodes_[id].children.empty()) lines.back().push_back(nodes_[id = nodes_[id].children[0]].move);
  }
  return lines;
}

void NoteTree::add_comment(Line place, std::string_view text) {
  const int id = reach(place);
  std::string& comment = nodes_[id].notes.comment;
  if (!comment.empty() && !text.empty()) comment += ' ';
  comment += text;
}

void NoteTree::remove_comment(Line place) {
  const int id = reach(place);
  nodes_[id].notes.comment = nodes_[id].notes.preface = nodes_[id].verbatim = "";
}

void NoteTree::cut(Line line) {
  const std::vector<int> ids = path(line);
  if (!line.empty() && ids.size() > line.size()) std::erase(nodes_[ids[ids.size() - 2]].children, ids.back());
}

void NoteTree::trim_along(Line game) {
  for (std::vector<int> ids = path(game); ids.size() > 1 && nodes_[ids.back()].is_bare_leaf(); ids.pop_back()) {
    std::erase(nodes_[ids[ids.size() - 2]].children, ids.back());
  }
}

}  // namespace yueqi
