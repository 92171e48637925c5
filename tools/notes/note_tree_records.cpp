// A NoteTree from a record, and back.
#include <algorithm>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/xiangqi/board/move_text.h"
#include "tools/notes/note_tree.h"
#include "vault/records/pgn_writer.h"

namespace yueqi {
namespace {

using vault::Record;

// A move, a comment or a NAG in a checkers note. Entries count from 1, and -1 and 0 are the places before and after the
// game's move that the note follows.
struct NoteEntry {
  int after = 0;
  std::string move;
  std::string comment;
  int nag = 0;
};

// Nothing if the note has more than comments, NAGs and legal variations.
std::optional<std::vector<NoteEntry>> take_note_apart(std::string_view note, const std::string& fen_before,
                                                      Referee& referee) {
  struct Branch {
    int before;  // the place before its last move
    int after;
    std::string fen_before;  // empty while it has no move
    std::string fen_after;
  };
  std::vector<Branch> branches{{-1, 0, fen_before, ""}};
  std::vector<NoteEntry> entries;
  for (note = trim(note); !note.empty(); note = trim(note)) {
    Branch& branch = branches.back();
    std::size_t length = 1;
    if (note[0] == '{') {
      length = note.find('}') + 1;
      if (length == 0 || (branches.size() > 1 && branch.fen_before.empty())) return std::nullopt;
      entries.push_back({branch.after, "", std::string(trim(note.substr(1, length - 2)))});
    } else if (note[0] == '$') {
      length = std::min(note.find_first_not_of("0123456789", 1), note.size());
      const auto nag = parse_integer(note.substr(1, length - 1));
      if (!nag || *nag < 1 || *nag > 255 || branch.fen_before.empty()) return std::nullopt;
      entries.push_back({branch.after, "", "", static_cast<int>(*nag)});
    } else if (note[0] == '(') {
      if (branch.fen_before.empty() || std::ssize(branches) > Record::max_nesting) return std::nullopt;
      branches.push_back({0, branch.before, "", branch.fen_before});
    } else if (note[0] == ')' && branches.size() > 1) {
      branches.pop_back();
    } else {
      length = std::min(note.find_first_of(" \n{()", 1), note.size());
      const std::string_view word = note.substr(0, length);
      if (branches.size() == 1 || std::ssize(entries) > Record::max_plies) return std::nullopt;
      if (!word.ends_with('.')) {
        try {
          referee.set_position({branch.fen_after, {}});
          entries.push_back({branch.after, referee.play(word.substr(word.rfind('.') + 1))});
        } catch (const Error&) {
          return std::nullopt;
        }
        branch = {branch.after, static_cast<int>(entries.size()), branch.fen_after, referee.fen()};
      }
    }
    note.remove_prefix(length);
  }
  return entries;
}

void add_words(std::string& text, std::string_view more) {
  if (more.empty() || text == more) return;
  if (!text.empty()) text += ' ';
  text += more;
}

}  // namespace

NoteTree::NoteTree(const vault::MainLine& record, const Variant& variant, const RuleSettings& rules, Twins twins) {
  if (traits_of(variant).board == BoardShape::grid) {
    read_xiangqi(record.header, twins);
  } else if (!record.notes.empty()) {
    read_checkers(record, variant, rules);
  }
  const bool has_more_than_the_game = nodes_.size() > record.game.moves.size() + 1;
  if (!has_more_than_the_game && std::ranges::none_of(nodes_, &Node::has_notes)) *this = {};
}

void NoteTree::read_xiangqi(const Record& record, Twins twins) {
  std::vector<int> ids(record.size());
  for (Record::NodeId from = Record::root; from < record.size(); ++from) {
    if (from != Record::root) {
      const int parent = ids[record.node(from).parent];
      const std::string move = to_text(record.node(from).move);
      ids[from] = twins == Twins::joined ? reach(parent, move) : append(parent, move);
    }
    Record::Notes& notes = nodes_[ids[from]].notes;
    add_words(notes.comment, record.notes(from).comment);
    add_words(notes.preface, record.notes(from).preface);
    if (notes.nags.empty()) notes.nags = record.notes(from).nags;
  }
}

void NoteTree::read_checkers(const vault::MainLine& record, const Variant& variant, const RuleSettings& rules) {
  reach(record.game.moves);
  const std::vector<int> game = path(record.game.moves);
  const auto referee = referee_at(variant, {record.game.fen, {}}, rules);
  const auto trial = make_referee(variant, rules);
  std::string fen_before;
  for (std::size_t step = 0; step < record.notes.size(); ++step) {
    if (const auto entries = take_note_apart(record.notes[step], fen_before, *trial)) {
      std::vector<int> ids{game[step == 0 ? 0 : step - 1], game[step]};
      for (const NoteEntry& entry : *entries) {
        const int after = ids[entry.after + 1];
        ids.push_back(entry.move.empty() ? after : reach(after, entry.move));
        add_words(nodes_[after].notes.comment, entry.comment);
        if (entry.nag != 0) nodes_[after].notes.nags.push_back(entry.nag);
      }
    } else {
      nodes_[game[step]].verbatim = record.notes[step];
    }
    fen_before = referee->fen();
    if (step < record.game.moves.size()) referee->play(record.game.moves[step]);
  }
}

NoteTree NoteTree::with_main_line(Line game) const {
  NoteTree tree = *this;
  tree.reach(game);
  const std::vector<int> ids = tree.path(game);
  for (std::size_t step = 0; step < game.size(); ++step) {
    std::vector<int>& children = tree.nodes_[ids[step]].children;
    std::stable_partition(children.begin(), children.end(), [&](int id) { return id == ids[step + 1]; });
  }
  std::vector<int> beyond = std::exchange(tree.nodes_[ids.back()].children, {});
  if (beyond.empty() || game.empty()) return tree;
  tree.nodes_.push_back({.move = game.back(), .children = std::move(beyond)});
  tree.nodes_[ids[game.size() - 1]].children.emplace_back(std::ssize(tree.nodes_) - 1);
  return tree;
}

void NoteTree::write_xiangqi(Record& record) const {
  std::vector<std::pair<int, Record::NodeId>> waiting{{0, Record::root}};
  while (!waiting.empty()) {
    const auto [from, to] = waiting.back();
    waiting.pop_back();
    record.notes(to) = nodes_[from].notes;
    for (const int id : nodes_[from].children)
      waiting.emplace_back(id, record.add(to, xiangqi::parse_move(nodes_[id].move).value_or(xiangqi::Move{})));
  }
}

// What follows the node's move in PGN. `turn` counts that move from the first seat's in the first round.
std::string NoteTree::checkers_note(int parent, int node, int turn, int seats) const {
  std::string text;
  for (const int nag : nodes_[node].notes.nags) add_words(text, formatted("${}", nag));
  add_words(text, vault::pgn_comment(nodes_[node].notes.comment));
  add_words(text, nodes_[node].verbatim);
  // The alternatives to a variation's first move are written by the line that it leaves.
  if (node == 0 || nodes_[parent].children[0] != node) return text;
  for (const int first : std::span(nodes_[parent].children).subspan(1)) {
    std::string line;
    for (int above = parent, id = first, at = turn;; above = std::exchange(id, nodes_[id].children[0]), ++at) {
      if (!line.empty()) line += ' ';
      if (id == first || at % seats == 0) line += formatted("{}{} ", at / seats + 1, at % seats == 0 ? "." : "...");
      line += nodes_[id].move;
      add_words(line, checkers_note(above, id, at, seats));
      if (nodes_[id].children.empty()) break;
    }
    add_words(text, '(' + line + ')');
  }
  return text;
}

void NoteTree::write_into(vault::MainLine& record, const RuleSettings& rules) const {
  const NoteTree tree = with_main_line(record.game.moves);
  const Variant variant = parse_variant(record.variant);
  if (traits_of(variant).board == BoardShape::grid) return tree.write_xiangqi(record.header);
  const auto referee = referee_at(variant, {record.game.fen, {}}, rules);
  const std::vector<int> ids = tree.path(record.game.moves);
  for (int step = 0; step < std::ssize(ids); ++step) {
    record.notes.push_back(tree.checkers_note(ids[std::max(step - 1, 0)], ids[step], referee->seat_to_move() + step - 1,
                                              referee->seat_count()));
  }
}

}  // namespace yueqi
